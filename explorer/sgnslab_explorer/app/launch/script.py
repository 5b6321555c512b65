"""The script that the `sgnslab` command has Streamlit run."""

if __name__ == "__main__":
    from streamlit import rerun

    from sgnslab_explorer.app.panels.first_picture import show_while_importing

    is_early = show_while_importing()
    from sgnslab_explorer.app.frame import main

    if is_early:
        rerun()
    main()
