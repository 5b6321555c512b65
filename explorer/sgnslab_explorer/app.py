"""The explorer's frame: the pages, the sidebar that they share, and what begins and ends a run."""

import streamlit as st

from sgnslab_explorer.messages import markdown_text
from sgnslab_explorer.pages import (
    compare,
    data,
    documents,
    explore,
    fit,
    learn,
    matrices,
    playground,
    presenter,
    word_map,
)
from sgnslab_explorer.panels import downloads, poor_fit, screen, sidebar, waiting
from sgnslab_explorer.panels.browser import source
from sgnslab_explorer.panels.common import views
from sgnslab_explorer.state import params, url

ABOUT = "**sgnslab** shows that word2vec's SGNS is a weighted logistic PCA."
PAGES = {
    "Explore": explore.show,
    "Learn": learn.show,
    "Playground": playground.show,
    "Matrices": matrices.show,
    "Fit": fit.show,
    "Map": word_map.show,
    "Compare": compare.show,
    "Documents": documents.show,
    "Data": data.show,
}
SIDEBARS = {"Learn": learn.sidebar, "Playground": playground.sidebar}
SHOW_THE_FIT = ("Explore", "Matrices", "Fit", "Map", "Data")


def main() -> None:
    """Draw the page that the URL names."""
    st.set_page_config(
        "sgnslab",
        layout="wide",
        initial_sidebar_state=screen.SIDEBAR_WIDTH,
        menu_items={"About": ABOUT},  # a minimal toolbar offers the themes only beside an item
    )
    st.logo(source("logo.svg"), size="large")
    pages = {
        title.lower(): st.Page(
            show, title=title, url_path=title.lower(), default=title == "Explore"
        )
        for title, show in PAGES.items()
    }
    presenting = params.PRESENT.get()
    page = st.navigation(list(pages.values()), position="hidden" if presenting else "top")
    screen.prepare([f"/{each.url_path}" for each in pages.values()])
    waiting.begin_run()
    if presenting:
        presenter.bar(page.title.lower(), pages)
    else:
        with st.sidebar:
            SIDEBARS.get(page.title, sidebar.show)()
            presenter.menu(pages)
    url.publish()
    top = st.container()
    if screen.is_measured():  # or every figure would be drawn twice
        page.run()
        if page.title in SHOW_THE_FIT:
            with top:
                poor_fit.warn(views())
    if url.notices():
        top.warning("  \n".join(map(markdown_text, url.notices())), icon=":material/link_off:")
    url.publish()
    downloads.send()
    waiting.end_run()
