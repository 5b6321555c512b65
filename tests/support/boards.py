"""What `board.js` does in a browser, for visitors that have none."""

import json


def requests_of(sent):
    """Every part that a board's state needs, but for the draft map."""
    view, state = sent["view"], sent["state"]
    requests = [
        {"part": part, "series": view["series"]} | {name: state[name] for name in names}
        for part, names in view["details"]["parts"].items()
        if part != "draft_map"
    ]
    return [
        request | {"key": json.dumps(request, separators=(",", ":"), ensure_ascii=False)}
        for request in requests
    ]


def assembled(sent):
    """A view's data, with the parts that have come if it is a board."""
    view = dict(sent["view"])
    for request in requests_of(sent) if view["kind"] == "board" else ():
        view |= sent["replies"].get(request["key"]) or {}
    return view
