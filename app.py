"""`streamlit run app.py` opens the explorer."""

if __name__ == "__main__":
    from sgnslab_explorer.app.frame import main

    main()
