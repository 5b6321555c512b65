"""A visitor without a browser: it speaks Streamlit's websocket protocol, and polls like a tab."""

import asyncio
import contextlib
import time

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect


@contextlib.asynccontextmanager
async def visiting(address, query=""):
    stream = address.replace("http", "ws", 1) + "/_stcore/stream"
    options = {"max_size": None, "ping_interval": None, "open_timeout": 60, "close_timeout": 1}
    async with connect(stream, subprotocols=["streamlit"], proxy=None, **options) as socket:
        yield Visitor(socket, query)


class Visitor:
    def __init__(self, socket, query):
        self.socket, self.query = socket, query
        self.page, self.pages, self.widgets = "", {}, {}
        self.drawn = []  # (time, kind, element) since the last move, in order
        self.shown = []  # the same, of the last whole run only
        self.poll = self.session = None

    async def move(self, key=None, *, page=None, **value):
        """Set a widget or turn to a page, and wait until nothing is still to come."""
        self.drawn = []
        self.page = self.pages[page] if page else self.page
        await self.run_once(widgets=[WidgetState(id=self.widgets[key], **value)] if key else [])
        while self.poll:
            await asyncio.sleep(self.poll.interval)
            await self.run_once(fragment_id=self.poll.fragment_id, is_auto_rerun=True)

    def texts(self):
        """The page's prose, and the JSON that its live views were sent."""
        fields = {"markdown": "body", "alert": "body", "bidi_component": "json"}
        return [getattr(element, fields[kind]) for _, kind, element in self.shown if kind in fields]

    async def run_once(self, widgets=(), **state):
        state |= {"query_string": self.query, "page_script_hash": self.page}
        request = BackMsg(rerun_script=state | {"widget_states": {"widgets": widgets}})
        await self.socket.send(request.SerializeToString())
        poll, first = None, len(self.drawn)
        while True:
            message = ForwardMsg.FromString(await self.socket.recv())
            match message.WhichOneof("type"):
                case "delta" if message.delta.HasField("new_element"):
                    self._draw(message.delta.new_element)
                case "new_session":
                    self.session = message.new_session
                case "navigation":
                    pages = message.navigation.app_pages
                    self.pages = {page.page_name: page.page_script_hash for page in pages}
                case "page_info_changed":
                    self.query = message.page_info_changed.query_string
                case "auto_rerun":
                    poll = message.auto_rerun if message.auto_rerun.interval < 1 else None
                case "script_finished":
                    if message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                        poll, first = None, len(self.drawn)
                        continue
                    if message.script_finished != ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY:
                        self.poll, self.shown = poll, self.drawn[first:]
                    return

    def _draw(self, holder):
        kind = holder.WhichOneof("type")
        element = getattr(holder, kind)
        self.drawn.append((time.monotonic(), kind, element))
        if kind in ("bidi_component", "selectbox"):
            self.widgets[key_of(element)] = element.id


def key_of(element):
    """The key that the page gave a widget or a figure."""
    return element.id.split("-", 2)[-1]
