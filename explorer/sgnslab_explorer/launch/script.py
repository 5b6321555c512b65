"""The script that the `sgnslab` command has Streamlit run."""

if __name__ == "__main__":
    import streamlit as st

    if "run" not in st.session_state:
        # Plotly uses pandas if it is in sys.modules, even while another thread is importing it.
        import pandas  # noqa: F401

        # The browser can load Plotly's and KaTeX's scripts while the server imports the library.
        st.html(
            "<style>.st-key-preload_scripts { position: absolute; visibility: hidden; }</style>"
        )
        with st.container(key="preload_scripts"):
            st.plotly_chart({"data": [{}], "layout": {"template": {}}}, width=10, height=10)
            st.latex("x")

    from sgnslab_explorer.app import main

    main()
