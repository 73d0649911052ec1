"""Settings that the address holds, so that a link, a reload or Back brings back the view.

Streamlit's own binding would put labels there in place of documented names, and adds entries to
the history that Back must then step through.
"""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import streamlit as st

from knn_ui.components import component

Choice = TypeVar("Choice")
Words = dict[str, list[str]]


def all_asked(key: str, choices: Iterable[Choice]) -> list[Choice]:
    """What the address says, less any nonsense."""
    by_word = {_word(choice): choice for choice in choices}
    return [by_word[word] for word in st.query_params.get_all(key) if word in by_word]


def asked(key: str, choices: Iterable[Choice], default: Choice) -> Choice:
    """The value for a control to start from."""
    return next(iter(all_asked(key, choices)), default)


def asked_index(key: str, choices: Sequence[Any]) -> int:
    return choices.index(asked(key, choices, choices[0]))


def enter_page(page: str) -> dict[str, Words]:
    """Gives the last settings of the other pages, so that a link can lead back to their views."""
    views = st.session_state.setdefault("views", {})
    st.session_state.current_view = views[page] = {}
    return {other: words for other, words in views.items() if other != page}


def keep_in_address(name: str, defaults: dict[str, Any]) -> None:
    """Write those session values that differ from their defaults. Call it after their controls."""
    words = {}
    for key, default in defaults.items():
        value = st.session_state.get(key, default)
        values = value if isinstance(value, list | tuple) else [value]
        words[key] = [] if value == default else list(map(_word, values))
    st.session_state.current_view.update(words)
    with st.container(key=f"unseen-{name}"):
        component("address.js", f"address_of_{name}", {"words": words})


def _word(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
