"""The explorer's frame: the pages, the sidebar that they share, and what begins and ends a run."""

from importlib.resources import files

import streamlit as st

from sgnslab_explorer import screen, sidebar, stages, umap_worker, url, waiting
from sgnslab_explorer.escaping import markdown_text
from sgnslab_explorer.pages import compare, explore, fit, learn, matrices, word_map
from sgnslab_explorer.settings import Settings

PAGES = {
    "Explore": explore.show,
    "Learn": learn.show,
    "Matrices": matrices.show,
    "Fit": fit.show,
    "Map": word_map.show,
    "Compare": compare.show,
}


def main() -> None:
    """Draw the page that the URL names."""
    st.set_page_config("sgnslab", layout="wide", initial_sidebar_state=screen.SIDEBAR_WIDTH)
    st.logo(
        files("sgnslab_explorer").joinpath("logo.svg").read_text(encoding="utf-8"), size="large"
    )
    pages = [
        st.Page(show, title=title, url_path=title.lower(), default=title == "Explore")
        for title, show in PAGES.items()
    ]
    page = st.navigation(pages, position="top")
    screen.prepare()
    waiting.begin_run()
    with st.sidebar:
        learn.sidebar() if page.title == "Learn" else sidebar.show()
    url.publish()
    top = st.empty()
    page.run()
    if url.notices():
        top.warning("  \n".join(map(markdown_text, url.notices())), icon=":material/link_off:")
    url.publish()
    waiting.end_run()


def prepare_first_screen() -> None:
    """Do the opening view's work while the browser is still loading. UMAP warms up after it."""
    stages.opening_words(Settings().counting).result()
    stages.model(Settings()).result()
    umap_worker.start()
