"""The script that the `sgnslab` command has Streamlit run."""

if __name__ == "__main__":
    from sgnslab_explorer.app.frame import main

    main()
