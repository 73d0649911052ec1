"""Settings of the server's process, so that long jobs leave room for quick ones."""

import ctypes
import gc
import os
import platform
import socket
import sys
from contextlib import suppress
from functools import cache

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


@cache
def send_without_delay() -> None:
    """Turn off Nagle's algorithm, under which a reply in several parts waits 40 ms for its last.

    asyncio would do that itself, but does not recognise Streamlit's sockets as TCP, and Streamlit
    neither has an option for it nor hands them out. Later connections inherit the setting.
    """
    for found in gc.get_objects():
        if type(found) is socket.socket:
            with suppress(OSError):  # it is closed, or not TCP
                found.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)


def yield_to_drawers() -> None:
    """Lower this run's priority. Only Linux keeps one for each thread."""
    if sys.platform == "linux":
        os.nice(max(0, BACKGROUND - os.nice(0)))
