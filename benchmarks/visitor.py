"""A visitor without a browser: it speaks Streamlit's websocket protocol to a loopback server."""

import json
import time
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect

from benchmarks.handwriting import Strokes
from knn_ui.draw.pad import to_path


class Visitor:
    def __init__(self, url: str, page: str = "") -> None:
        address = url.replace("http", "ws") + "/_stcore/stream"
        self.socket = connect(address, max_size=None, proxy=None).__enter__()
        self.page, self.html = page, ""
        self.ids: dict[str, str] = {}  # widgets' ids, by key
        self.run()

    def run(self, *widgets: WidgetState) -> float:
        """Rerun the page and wait for all of it; the seconds that took. An exception is fatal."""
        message = BackMsg()
        message.rerun_script.page_name = self.page
        message.rerun_script.widget_states.widgets.extend(widgets)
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
            if kind := element.WhichOneof("type"):
                if widget_id := getattr(getattr(element, kind), "id", ""):
                    self.ids[widget_id.rpartition("-")[2]] = widget_id

    def choose(self, key: str, **value: Any) -> float:
        return self.run(WidgetState(id=self.ids[key], **value))

    def draw(self, strokes: Strokes) -> float:
        drawing = {"drawing": {"raw": {"objects": [*map(to_path, strokes)]}, "data": None}}
        return self.choose("canvas", json_value=json.dumps(drawing))
