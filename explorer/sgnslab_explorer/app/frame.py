"""The explorer's frame: the pages, the sidebar that they share, and what begins and ends a run."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

import streamlit as st

from sgnslab_explorer.app.messages import markdown_text, needs_text
from sgnslab_explorer.app.pages import learn, playground, presenter
from sgnslab_explorer.app.panels import downloads, poor_fit, screen, sidebar, waiting
from sgnslab_explorer.app.panels.browser import source
from sgnslab_explorer.app.panels.present_fit import views
from sgnslab_explorer.app.state import params, url


def _page(module: str) -> Callable[[], None]:
    """A page is imported when it is first visited."""

    def show() -> None:
        if (title := module.capitalize()) in _hidden():
            st.info(needs_text(f"The {title} page") + " Choose a text under “Corpus”.")
        else:
            import_module(f"sgnslab_explorer.app.pages.{module}").show()

    return show


def _hidden() -> tuple[str, ...]:
    """The pages that need running text, if the corpus has none."""
    return () if params.has_text() else ("Word", "Documents")


PAGES = {
    "Explore": _page("explore"),
    "Learn": learn.show,
    "Playground": playground.show,
    "Matrices": _page("matrices"),
    "Fit": _page("fit"),
    "Compare": _page("compare"),
    "Data": _page("data"),
    "Map": _page("word_map"),
    "Word": _page("word"),
    "Documents": _page("documents"),
}
SECTIONS = {
    "": ("Explore", "Learn", "Playground"),
    "Inside the model": ("Matrices", "Fit", "Compare"),
    "Study a text": ("Data", "Map", "Word", "Documents"),
}
SIDEBARS: dict[str, Callable[[], None]] = {
    "Learn": learn.sidebar,
    "Playground": playground.sidebar,
    "Fit": partial(sidebar.show, slides=False),
    "Documents": partial(sidebar.show, objective=False, pin=False, slides=False),
    **dict.fromkeys(["Compare", "Word", "Data"], partial(sidebar.show, pin=False, slides=False)),
}
SHOW_THE_FIT = ("Fit", "Word", "Data")  # with no board, which would warn of a poor fit itself


def main() -> None:
    """Draw the page that the URL names."""
    # A minimal toolbar offers the themes only beside an item.
    about: Any = {"About": "**sgnslab** shows that word2vec's SGNS is a weighted logistic PCA."}
    st.set_page_config("sgnslab", layout="wide", initial_sidebar_state=250, menu_items=about)
    st.logo(source("logo.svg"), size="large")
    pages = {
        title.lower(): st.Page(
            show,
            title=title,
            url_path=title.lower(),
            default=title == "Explore",
            visibility="hidden" if title in _hidden() else "visible",
        )
        for title, show in PAGES.items()
    }
    presenting = params.PRESENT.get()
    menu = {name: [pages[title.lower()] for title in titles] for name, titles in SECTIONS.items()}
    if not params.has_text():
        menu["Study a table"] = menu.pop("Study a text")
    page = st.navigation(menu, position="hidden" if presenting else "top")
    if "has_opened" not in st.session_state:
        st.session_state["has_opened"] = True
        if page.title == "Explore" and "data" in url.OPENING and url.query() == url.OPENING:
            st.switch_page(pages["data"], query_params=url.query())
    screen.prepare([f"/{each.url_path}" for each in pages.values()])
    waiting.begin_run()
    if presenting:
        presenter.bar(page.title.lower(), pages)
    else:
        with st.sidebar:
            SIDEBARS.get(page.title, sidebar.show)()
            presenter.menu(page.title.lower(), pages)
        if screen.screen().is_phone and page.title not in ("Learn", "Playground"):
            sidebar.sliders("k")
    top = st.container()
    # Until then every figure would be drawn twice, and `history.js` would miss a corrected link.
    # The first picture is worth drawing twice.
    if not screen.is_measured() and page.title == "Explore":
        page.run()
    elif screen.is_measured():
        url.publish()
        page.run()
        if page.title in SHOW_THE_FIT:
            with top:
                poor_fit.warn(views())
        url.publish()
    if url.notices():
        top.warning("  \n".join(map(markdown_text, url.notices())), icon=":material/link_off:")
    downloads.send()
    waiting.end_run()
