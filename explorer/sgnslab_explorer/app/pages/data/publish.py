"""The present corpus and settings as a site, in a zip."""

import streamlit as st

from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.jobs import checkpoint, stage
from sgnslab_explorer.app.jobs.table import Progress
from sgnslab_explorer.app.panels import downloads, waiting
from sgnslab_explorer.app.state import params
from sgnslab_explorer.app.state.settings import Settings
from sgnslab_explorer.app.state.uploads import title_of
from sgnslab_explorer.site import editions, files


def show() -> None:
    settings = params.settings()
    source = settings.counting.corpus
    st.subheader("Give a class one link", anchor=False)
    st.markdown(
        "This makes a site with Explore, the lesson, the playground and the map, on the present "
        "corpus and settings. It needs no server: unzip it, and then open `index.html` or upload "
        "the folder to any static host. It can take a few minutes to make."
    )
    title = st.text_input("Title", title_of(source), width=400)
    quotes = settings.has_text and st.checkbox(
        "Quote passages of the text", isinstance(source, str)
    )
    words = params.WORDS.get()
    work = _site(settings, params.MAP.get(), title, quotes, words)
    if st.button("Publish", type="primary", icon=":material/public:"):
        st.session_state["publishing"] = work.key
    if st.session_state.get("publishing") == work.key and (
        made := waiting.ready(work, patient=False)
    ):
        st.text(made[1])
        downloads.button("Save the site", "site.zip", lambda: made[0], type="primary")


@stage("Publishing")
def _site(
    settings: Settings, method: str, title: str, quotes: bool, words: tuple[str, ...]
) -> tuple[bytes, str]:
    """The zip, and what it discloses."""
    known = stages.cells(settings).counts.index.known(words)
    site = editions.whole_site(
        stages.IN_JOB,
        settings,
        title=title,
        source=settings.title,
        method=method,
        quotes=quotes,
        words=list(dict.fromkeys(known)),
    )
    content = files.zipped(
        site, lambda done, total: checkpoint(Progress("Publishing", done / total))
    )
    return content, site.disclosure
