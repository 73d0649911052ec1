"""Taught examples. The browser owns them; the session holds a copy and the unsaved changes."""

from dataclasses import dataclass, field

import streamlit as st

from knn_core import limits
from knn_core.common import InputError
from knn_core.data.digit_set import Digits
from knn_core.digits.answer import Answer
from knn_core.digits.taught import ENTRY, export_zip, from_entries, import_zip, to_entry
from knn_ui.clickable import clickable, component
from knn_ui.layout import note, problem
from knn_ui.tiles import row, tile


@dataclass
class Notebook:
    stored: list[str] = field(default_factory=list)  # as the browser last reported
    unsaved: dict[str, bool] = field(default_factory=dict)  # True to add, False to remove
    serial: int = 0  # counts changes, so that a late report is not taken for a current one
    blocked: bool = False
    complaint: str = ""

    @property
    def entries(self) -> list[str]:
        known = dict.fromkeys(self.stored, True) | self.unsaved
        return [entry for entry, kept in known.items() if kept and ENTRY.fullmatch(entry)]

    def add(self, entries: list[str]) -> None:
        """A new label for the same bitmap replaces the old one."""
        bitmaps = {entry[2:] for entry in entries}
        replaced = [entry for entry in self.entries if entry[2:] in bitmaps]
        if len(self.entries) - len(replaced) + len(set(entries)) > limits.TAUGHT:
            self.complaint = f"The limit is {limits.TAUGHT} taught examples; remove some first."
            return
        self.remove(*replaced)
        self.unsaved |= dict.fromkeys(entries, True)

    def remove(self, *entries: str) -> None:
        self.unsaved |= dict.fromkeys(entries, False)
        self.serial, self.complaint = self.serial + 1, ""


def notebook() -> Notebook:
    return st.session_state.setdefault("notebook", Notebook())


def taught_digits() -> Digits:
    """Keep the browser's store in step, and return what has been taught."""
    book = notebook()

    def reported() -> None:
        report = st.session_state.taught_store["stored"]
        book.stored, book.blocked = report.get("entries", book.stored), "blocked" in report
        if report.get("serial") == book.serial:
            book.unsaved = {}

    request = {
        "add": [entry for entry, kept in book.unsaved.items() if kept],
        "remove": [entry for entry, kept in book.unsaved.items() if not kept],
        "known": book.stored,
        "serial": book.serial,
        "blocked": book.blocked,
    }
    with st.container(key="unseen-taught"):
        component("taught")(data=request, key="taught_store", on_stored_change=reported)
    return from_entries(book.entries)


def teach_panel(answer: Answer | None, digits: Digits) -> None:
    book = notebook()
    if answer:
        st.html(row([tile(answer.bitmap, "That was a…", kind="own")], "ask"))
        with st.container(horizontal=True, gap="xsmall", key="teach-buttons"):
            for label in "0123456789":
                entry = to_entry(label, answer.bitmap)
                st.button(label, f"teach_{label}", on_click=book.add, args=([entry],))
    else:
        note("Draw a digit, then say here what it was.")
    if book.complaint:
        problem(book.complaint)
    if book.blocked:
        problem("This browser is not letting the page store anything. Export before you leave.")
    if digits:
        note(f"{len(digits)} taught, kept in this browser. Click one to remove it.")
        buttons = [
            f'<button data-value="{entry}" aria-label="Remove this {entry[0]}">'
            f"{tile(bitmap, entry[0], 'remove')}</button>"
            for entry, bitmap in zip(book.entries, digits.bitmaps, strict=True)
        ]
        clickable(row(buttons), "taught_gallery", book.remove)
        st.download_button(
            "Export as a zip", lambda: export_zip(digits), "taught-digits.zip", on_click="ignore"
        )
    key = f"taught_import_{book.serial}"  # a new key empties the box once its zip is taken in
    st.file_uploader("Import a zip of examples", key=key, on_change=_import, args=(key,))


def _import(key: str) -> None:
    notebook().complaint = ""
    if file := st.session_state[key]:
        try:
            notebook().add(import_zip(file.getvalue(), file.name))
        except InputError as error:
            notebook().complaint = str(error)
