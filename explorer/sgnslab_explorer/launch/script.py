"""The script that the `sgnslab` command has Streamlit run."""

if __name__ == "__main__":
    from sgnslab_explorer.app import main

    main()
