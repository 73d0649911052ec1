"""Parts of the Draw page that rerun by themselves.

Streamlit's front end sends the changes of one moment as one batch. If a fragment's request comes
first, only that fragment is run, and an upload or a setting in the same batch would go unseen. So a
fragment first looks whether any control outside it has changed.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

import streamlit as st

PAGE_CONTROLS = ("draw_", "taught_zip", "pictures", "why")  # how their keys begin
SHOWN = "shown_controls"

Arguments = ParamSpec("Arguments")


def fragment(part: Callable[Arguments, None]) -> Callable[Arguments, None]:
    @wraps(part)
    def checked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        if st.session_state[SHOWN] not in (None, _controls()):
            st.rerun()
        part(*args, **kwargs)

    return st.fragment(checked)


def begin_page() -> None:
    st.session_state[SHOWN] = None


def end_page() -> None:
    st.session_state[SHOWN] = _controls()


def _controls() -> dict[str, Any]:
    keys = [str(key) for key in st.session_state]
    return {key: st.session_state[key] for key in keys if key.startswith(PAGE_CONTROLS)}
