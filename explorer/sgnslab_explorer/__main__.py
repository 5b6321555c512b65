"""`python -m sgnslab_explorer` is the `sgnslab` command."""

from sgnslab_explorer.cli import main

if __name__ == "__main__":
    main()
