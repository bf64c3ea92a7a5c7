"""A visitor without a browser: it speaks Streamlit's websocket protocol as the page does."""

import json
import re
import secrets
import time
from contextlib import ExitStack
from urllib.parse import urlsplit

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect


class Client:
    def __init__(self, url, *, origin=None, timeout=60, entries=None):
        self.url, self.timeout = url, timeout
        self.elements = []  # what the last run drew
        self.settings = None
        self._states, self._fragments, self._cache = {}, {}, {}
        self._path = self._query = self._page = ""
        self.entries, self._done, self._reported = dict(entries or {}), set(), None
        self._stack = ExitStack()
        connection = connect(
            f"ws{url.removeprefix('http')}/_stcore/stream",
            origin=origin or f"http://{urlsplit(url).netloc}",
            subprotocols=["streamlit"],
            proxy=None,
            max_size=None,
            open_timeout=timeout,
            ping_interval=None,
        )
        self._socket = self._stack.enter_context(connection)
        self.headers = self._socket.response.headers

    def open(self, address=""):
        """Go to a page, such as "mse?explore=1", as a browser with no saved work."""
        self._path, _, self._query = address.partition("?")
        self._page, self._states, self._reported = "", {}, None
        self._request()
        self.hear()
        return self

    def edit_board(self, link):
        """Finish a gesture that leaves these values on the board."""
        widget, data = self.board
        edit = {"id": secrets.token_hex(4), "key": data["key"], "link": link, "taken": ""}
        edit["specId"] = data["specId"]
        self.set(widget, json_value=json.dumps({"edit": edit}))

    @property
    def board(self):
        """The board's widget id and the data that it was last sent."""
        return self._components("board")[0]

    @property
    def scripts(self):
        """The addresses of the board's code and of Plotly."""
        (loader,) = (
            each.js_content for each in self.all("bidi_component") if each.id == self.board[0]
        )
        return [
            f"{self.url}/{path}" for path in dict.fromkeys(re.findall(r'component/[^"]+', loader))
        ]

    def set(self, widget, **value):
        """Change a widget's state, and wait for the whole answer."""
        self.send(widget, **value)
        self.hear()

    def fill(self, widget, text):
        """Type into a form's box, which is sent with the form's button."""
        self._states[widget] = {"string_value": text}

    def send(self, widget, **value):
        self._states[widget] = value
        self._request(self._fragments[widget])
        if "trigger_value" in value:
            del self._states[widget]

    def hear(self):
        """Wait for a run to end, which in a live class the server may have started itself."""
        used = {}
        while True:
            message = ForwardMsg.FromString(self._socket.recv(self.timeout))
            message = self._cache.get(message.ref_hash, message)
            if message.metadata.cacheable:
                used[message.hash] = message
            if self._take(message):
                break
        self._cache, ended = used, time.monotonic()
        self._report()
        self.answered_at = ended  # of this run, and not of those that the report led to

    def until(self, text):
        """Wait for the page to show that text."""
        while text not in self.text + self.html:
            self.hear()
        return self

    def click(self, label):
        (widget,) = (button.id for button in self.all("button") if button.label == label)
        self.set(widget, trigger_value=True)

    def open_panel(self, key):
        (widget,) = (id for id in self._fragments if id.endswith(f"-{key}"))
        self.set(widget, bool_value=True)

    def all(self, kind):
        return [getattr(each, kind) for each in self.elements if each.WhichOneof("type") == kind]

    @property
    def text(self):
        return "\n".join(each.body for each in self.all("markdown"))

    @property
    def html(self):
        return "\n".join(each.body for each in self.all("html"))

    def _components(self, key):
        found = self.all("bidi_component")
        keyed = [each for each in found if each.id.endswith(f"-{key}")]
        return [(each.id, json.loads(each.json)[0]) for each in keyed]

    def _report(self):
        """Do what the page asks, and report any change, as assets/page/main.js does."""
        for _, request in self._components("request"):
            asked = [*request["changes"], *request["commands"]]
            for one in asked:
                self._query = one.get("query", self._query)
                self.entries |= {one["key"]: one["after"]} if "key" in one else {}
                self._done.add(one["id"])
            state = {
                "kinds": request["kinds"],
                "entries": list(self.entries.items()),
                "blocked": False,
                "path": request["path"],
                "base": f"{self.url}/",
                "query": self._query,
                "files": [],
            }
            if "patience" not in request and self._reported != (state, len(self._done)):
                self._reported = state, len(self._done)
                report = state | {"id": secrets.token_hex(4), "done": [one["id"] for one in asked]}
                self.set(
                    self._components("report")[0][0], json_value=json.dumps({"report": report})
                )

    def _request(self, fragment=""):
        request = BackMsg()
        state = request.rerun_script
        state.page_name, state.page_script_hash = self._path, self._page
        state.query_string = self._query
        state.fragment_id, state.context_info.url = fragment, f"{self.url}/{self._path}"
        state.cached_message_hashes.extend(self._cache)
        for widget, value in self._states.items():
            state.widget_states.widgets.add(id=widget, **value)
        self._socket.send(request.SerializeToString())

    def _take(self, message):
        """True once the run is over."""
        match message.WhichOneof("type"):
            case "new_session":
                self.elements, self.settings = [], message.new_session.config
            case "navigation":
                self._page = message.navigation.page_script_hash
            case "delta" if message.delta.HasField("new_element"):
                element = message.delta.new_element
                self.elements.append(element)
                if widget := getattr(getattr(element, element.WhichOneof("type")), "id", ""):
                    self._fragments[widget] = message.delta.fragment_id
            case "delta" if widget := message.delta.add_block.popover.id:
                self._fragments[widget] = message.delta.fragment_id
            case "script_finished":
                return message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
        return False

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stack.close()
