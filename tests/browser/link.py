"""A loopback link between the browser and a server, which can be slowed, cut or rerouted."""

import socket
import time
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from urllib.parse import urlsplit


class Link:
    def __init__(self, server):
        self.server, self.round_trip, self.is_cut = server, 0, False
        self._listener, self._open = socket.create_server(("127.0.0.1", 0)), []
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        _start(self._accept)

    def cut(self):
        self.is_cut = True
        while self._open:
            _hang_up(self._open.pop())

    def mend(self):
        self.is_cut = False

    def close(self):
        self.cut()
        _hang_up(self._listener)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if self.is_cut:
                    _hang_up(near)
                    continue
                far = socket.create_connection(("127.0.0.1", urlsplit(self.server.url).port))
                self._open += [near, far]
                for source, target in ((near, far), (far, near)):
                    under_way = SimpleQueue()
                    _start(self._take, source, under_way)
                    _start(_deliver, under_way, target)

    def _take(self, source, under_way):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                under_way.put((time.monotonic() + self.round_trip / 2, data))
        under_way.put(None)


def _deliver(under_way, target):
    with suppress(OSError):
        for due, data in iter(under_way.get, None):
            time.sleep(max(0, due - time.monotonic()))
            target.sendall(data)
    _hang_up(target)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()


def _start(work, *arguments):
    Thread(target=work, args=arguments, daemon=True).start()
