"""A visitor without a browser: it speaks Streamlit's websocket protocol to a loopback server."""

import json
import time
from typing import Any
from uuid import uuid4

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect

from benchmarks.handwriting import Strokes


class Visitor:
    def __init__(self, url: str, page: str = "") -> None:
        address = url.replace("http", "ws") + "/_stcore/stream"
        self.socket = connect(address, max_size=None, proxy=None).__enter__()
        self.page, self.html = page, ""
        self.reply: dict[str, Any] = {}  # the Draw page's last
        self.ids: dict[str, str] = {}  # widgets' ids, by key
        self.fragments: dict[str, str] = {}
        self.widgets: dict[str, WidgetState] = {}
        self.run()

    def run(self, fragment: str = "") -> float:
        """Rerun the page and wait for all of it; the seconds that took. An exception is fatal."""
        message = BackMsg()
        message.rerun_script.page_name, message.rerun_script.fragment_id = self.page, fragment
        message.rerun_script.widget_states.widgets.extend(self.widgets.values())
        start, self.html = time.perf_counter(), ""
        self.socket.send(message.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(self.socket.recv(timeout=60, decode=False))
            if reply.HasField("script_finished"):
                return time.perf_counter() - start
            element = reply.delta.new_element
            if element.HasField("exception"):
                raise RuntimeError(element.exception.message)
            self.html += element.html.body
            if element.bidi_component.id.endswith("-answer"):
                self.reply = json.loads(element.bidi_component.json)
            if kind := element.WhichOneof("type"):
                if widget_id := getattr(getattr(element, kind), "id", ""):
                    key = widget_id.rpartition("-")[2]
                    self.ids[key], self.fragments[key] = widget_id, reply.delta.fragment_id

    def choose(self, key: str, **value: Any) -> float:
        self.widgets[key] = WidgetState(id=self.ids[key], **value)
        return self.run(self.fragments[key])

    def draw(self, strokes: Strokes, pen: str = "up") -> float:
        points = [stroke.tolist() for stroke in strokes]
        request = {"id": uuid4().hex, "strokes": points, "pen": pen}
        return self.choose("answer", json_value=json.dumps({"request": request}))
