"""A visitor without a browser: it speaks Streamlit's websocket protocol, and polls like a tab."""

import asyncio
import contextlib
import json
import time

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

from boards import requests_of


@contextlib.asynccontextmanager
async def visiting(address, query=""):
    stream = address.replace("http", "ws", 1) + "/_stcore/stream"
    options = {"max_size": None, "ping_interval": None, "open_timeout": 60, "close_timeout": 1}
    async with connect(stream, subprotocols=["streamlit"], proxy=None, **options) as socket:
        yield Visitor(socket, query)


class Board:
    """Keeps a board's parts and asks for those that it lacks, as `board.js` does."""

    def __init__(self):
        self.sent, self.parts = None, {}
        self.wanted, self.requests, self.has_map = [], [], False

    def receive(self, sent):
        self.sent = sent
        self.parts |= {key: part for key, part in sent["replies"].items() if part is not None}

    def lacking(self):
        """The names of the parts that the state needs, and that have not come."""
        main = [each for each in requests_of(self.sent) if "previews" not in each["part"]]
        return [each["part"] for each in main if each["key"] not in self.parts]

    def assembled(self):
        view = dict(self.sent["view"])
        for request in requests_of(self.sent):
            view |= self.parts.get(request["key"], {})
        return view

    def ask(self):
        """Bring the requests up to date. Returns whether they changed."""
        wanted, lacking = requests_of(self.sent), self.lacking()
        if lacking:
            wanted = [r for r in wanted if "previews" not in r["part"] or r["key"] in self.parts]
        self.has_map |= "map" not in lacking
        if not self.has_map and "draft_map" in self.sent["view"]["details"]["parts"]:
            (real,) = (each for each in wanted if each["part"] == "map")
            wanted.append(
                real | {"part": "draft_map", "key": real["key"].replace("map", "draft_map", 1)}
            )
        requests = [each for each in wanted if each["key"] not in self.parts]
        before, self.wanted = self.wanted, wanted
        if wanted == before or not (requests or self.requests):
            return False
        if requests and all(each["key"] in self.sent["replies"] for each in requests):
            return False  # they are on their way
        self.requests = requests
        return True


class Visitor:
    def __init__(self, socket, query):
        self.socket, self.query = socket, query
        self.page, self.pages, self.widgets, self.boards = "", {}, {}, {}
        self.drawn = []  # (kind, element) since the last move, in order
        self.shown = []  # the same, of the last whole run only
        self.first_figure = None  # when a board first had its heatmaps, since the last move
        self.poll = self.session = None
        self.slides, self.polled_at = 0, 0

    async def move(self, key=None, *, page=None, **value):
        """Set a widget or turn to a page, and wait until only previews are still to come."""
        self.drawn, self.first_figure = [], None
        if page:
            self.page, self.boards = self.pages[page], {}
        changed = [WidgetState(id=self.widgets[key], **value)] if key else []
        self._ask()
        await self.run_once(changed)
        while (self.poll and self.poll.interval < 1) or any(
            board.lacking() for board in self.boards.values()
        ):
            assert await self._go_on(), "A board lacks parts, and the page does not poll."

    async def slide(self, name, value):
        """Release a slider. The boards ask for their new parts in the same message."""
        self.slides += 1
        for board in self.boards.values():
            board.sent["state"][name] = value
        change = {name: {"value": value, "serial": self.slides}}
        await self.move("sliders", json_value=json.dumps({"changes": change}))

    async def linger(self, seconds):
        """Move nothing, while the tab fetches its previews."""
        end = time.monotonic() + seconds
        while await self._go_on(until=end):
            pass
        await asyncio.sleep(end - time.monotonic())

    def texts(self):
        """The page's prose, and the JSON that its live views were sent."""
        fields = {"markdown": "body", "alert": "body", "bidi_component": "json"}
        texts = [getattr(element, fields[kind]) for kind, element in self.shown if kind in fields]
        return texts + [json.dumps(board.assembled()) for board in self.boards.values()]

    def _ask(self):
        return sum(board.ask() for board in self.boards.values())

    async def _go_on(self, until=float("inf")):
        """Send what a tab would send next by itself. Returns whether there was anything."""
        if self._ask():
            await self.run_once()
        elif self.poll and (due := self.polled_at + self.poll.interval) < until:
            await asyncio.sleep(due - time.monotonic())
            self.polled_at = time.monotonic()
            await self.run_once(fragment_id=self.poll.fragment_id, is_auto_rerun=True)
        else:
            return False
        return True

    async def run_once(self, widgets=(), **state):
        widgets = list(widgets)
        for key, board in self.boards.items():  # a tab repeats its state in every message
            asked = json.dumps({"requests": board.requests})
            widgets.append(WidgetState(id=self.widgets[key], json_value=asked))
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
                    poll, self.polled_at = message.auto_rerun, time.monotonic()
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
        self.drawn.append((kind, element))
        if kind in ("bidi_component", "selectbox"):
            self.widgets[key_of(element)] = element.id
        sent = json.loads(element.json or "{}") if kind == "bidi_component" else {}
        if sent.get("view", {}).get("kind") == "board":
            board = self.boards.setdefault(key_of(element), Board())
            board.receive(sent)
            if "heatmaps" not in board.lacking():
                self.first_figure = self.first_figure or time.monotonic()


def key_of(element):
    """The key that the page gave a widget or a figure."""
    return element.id.split("-", 2)[-1]
