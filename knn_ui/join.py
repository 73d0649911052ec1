"""The server's address as a QR code, for a class to scan."""

from urllib.parse import urlsplit

import segno
import streamlit as st

from knn_ui.escaping import text
from knn_ui.network import addresses_for_others, is_local


def join_button() -> None:
    """Nothing while the server is open to this machine alone."""
    host = st.get_option("server.address") or "0.0.0.0"
    addresses = addresses_for_others(host, st.get_option("server.port"))
    used = urlsplit(st.context.url or "")
    if used.hostname and not is_local(used.hostname):  # it works, even through a proxy
        addresses = [f"{used.scheme}://{used.netloc}"]
    if not addresses:
        return
    base = st.get_option("server.baseUrlPath").strip("/")
    first, *others = (f"{address}/{base}".rstrip("/") for address in addresses)
    code = segno.make(first, micro=False).svg_data_uri(light="white", omitsize=True)
    also = f"<small>Or try {text(', '.join(others))}</small>" if others else ""
    with st.popover("Join", type="tertiary", key="join"):
        st.html(
            f'<div class="join"><img src="{code}" alt="A QR code of the address">'
            f"<b>{text(first)}</b>{also}</div>"
        )
