"""Choices that the address holds by their documented names.

Streamlit's own binding would put their labels there, and a link would break if a label changed.
"""

from collections.abc import Collection

import streamlit as st


def asked_for(key: str, choices: Collection[str]) -> list[str]:
    """What the address says, less any nonsense."""
    return [value for value in st.query_params.get_all(key) if value in choices]


def put_in_address(key: str, values: list[str]) -> None:
    if st.query_params.get_all(key) == values:
        return
    if values:
        st.query_params[key] = values
    else:
        del st.query_params[key]
