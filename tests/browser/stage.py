"""The board's JavaScript on an empty page, with no server, so that many cases cost little."""

import secrets
from importlib.resources import files

from board.assets import ASSETS
from board.recording import pack

_PAGE = """<!doctype html><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><style>* { box-sizing: border-box }</style>
<body style="--st-font:sans-serif">
<script type="module">
import render from "./main.js";
window.sent = [];
const parentElement = document.body.appendChild(document.createElement("div"));
const setStateValue = (_, message) => sent.push(message);
window.draw = (data) => render({ data, parentElement, setStateValue }, "plotly.min.js");
</script>"""


def open_stage(page):
    """Afterwards `import("./text.js")` works in the page, and `sent` holds its messages."""

    def serve(route):
        name = route.request.url.rpartition("/")[2]
        if not name:
            return route.fulfill(body=_PAGE, content_type="text/html")
        folder = files("plotly") / "package_data" if "plotly" in name else ASSETS / "board"
        return route.fulfill(path=str(folder / name))

    page.route("**/stage/*", serve)
    page.goto("/stage/")
    return page


def draw(page, board, link, *, key=None, update=None):
    """Show `board` as if the server held `link`. A new `key` builds it afresh."""
    late = {name: pack(value) for name, value in board.late_values(board.read(link)).items()}
    data = {"key": key or link, "spec": board.spec, "link": link, "late": late}
    data |= {"storageKey": "", "inAddress": False, "update": update, "run": secrets.token_hex(4)}
    page.evaluate("data => draw(data).then(() => {})", data)
