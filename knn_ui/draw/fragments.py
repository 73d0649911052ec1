"""Parts of the Draw page that rerun by themselves.

Streamlit's front end sends the changes of one moment as one batch. If a fragment's request comes
first, only that fragment is run, and an upload or a setting in the same batch would go unseen. So a
fragment first looks whether any control outside it has changed.
"""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

import streamlit as st

PAGE_CONTROLS = ("draw_", "taught_zip", "pictures", "why")  # how their keys begin
SHOWN = "shown_controls"

Arguments = ParamSpec("Arguments")


def fragment(part: Callable[Arguments, None]) -> Callable[Arguments, None]:
    @wraps(part)
    def checked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        state = st.session_state
        if any(state.get(key, shown) != shown for key, shown in state[SHOWN].items()):
            st.rerun()
        part(*args, **kwargs)

    return st.fragment(checked)


def begin_page() -> None:
    st.session_state[SHOWN] = {}


def end_page() -> None:
    keys = [key for key in map(str, st.session_state) if key.startswith(PAGE_CONTROLS)]
    st.session_state[SHOWN] = {key: st.session_state[key] for key in keys}
