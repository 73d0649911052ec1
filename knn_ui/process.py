"""Settings of the server's process, so that long jobs leave room for quick ones."""

import ctypes
import os
import platform
import socket
import sys
from typing import Any

from threadpoolctl import threadpool_limits

TURN_SECONDS = 0.0005  # a tenth of Python's usual
M_ARENA_MAX, ARENAS = -8, 2  # the first is the C library's name and number for this setting
BACKGROUND = 15  # a Unix "niceness"


def prepare_for_many_visitors() -> None:
    # Each matrix product would take every core, and spin while it waits for one.
    threadpool_limits(1, user_api="blas")
    # Reading a drawing needs the interpreter hundreds of times, each after another thread's turn.
    sys.setswitchinterval(TURN_SECONDS)
    # Memory that one visitor's thread has freed would otherwise stay set aside for that thread.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, ARENAS)


def send_without_delay() -> None:
    """Turn off Nagle's algorithm, under which a reply in several parts waits 40 ms for its last.

    asyncio would do that itself, but does not recognise Streamlit's socket as TCP, and Streamlit
    has no option for it. Each connection inherits the setting from the listening socket.
    """
    from streamlit.web.server.starlette import starlette_server  # only serving needs Streamlit

    bind = starlette_server._bind_socket

    def bind_without_delay(*arguments: Any) -> socket.socket:
        listener = bind(*arguments)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        return listener

    setattr(starlette_server, bind.__name__, bind_without_delay)


def yield_to_drawers() -> None:
    """Lower this run's priority. Only Linux keeps one for each thread."""
    if sys.platform == "linux":
        os.nice(max(0, BACKGROUND - os.nice(0)))
