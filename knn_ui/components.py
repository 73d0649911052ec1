"""Our JavaScript as Streamlit components."""

import posixpath
import re
from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st
from streamlit import runtime

from knn_ui.asset_files import asset

IMPORT = re.compile(r'(?<=from ")\.[\w./]+\.js')


def component(module: str, key: str, data: dict[str, Any] | None = None, **callbacks: Any) -> None:
    """Run the default export of assets/MODULE here, now and whenever `data` changes."""
    loader = st.components.v2.component("loader", js=asset("loader.js"), isolate_styles=False)
    loader(key=key, data={"script": _script(module), **(data or {})}, **callbacks)


def clickable(html: str, key: str, on_click: Callable[[Any], None]) -> None:
    """HTML that reports clicks: `on_click` gets the element's data-value."""

    def clicked() -> None:
        if (value := st.session_state[key].get("click")) is not None:
            on_click(value)

    component("clickable.js", key, {"html": html}, on_click_change=clicked)


def served(content: bytes, name: str, media_type: str) -> str:
    """An address for the content, as Streamlit gives its pictures. It is a hash of the content,
    so a browser never uses an outdated copy."""
    return runtime.get_instance().media_file_mgr.add(content, media_type, coordinates=name)


def _script(module: str) -> str:
    """Serve a module, with its imports pointed at the addresses of those modules."""

    @cache
    def address(path: str) -> str:
        def beside(found: re.Match[str]) -> str:
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(path), found[0]))
            return f"./{posixpath.basename(address(imported))}"

        return served(IMPORT.sub(beside, asset(path)).encode(), path, "text/javascript")

    return address(module)
