"""Answer the browser's request. The session keeps only what it could work out again."""

import base64
import time
from dataclasses import replace
from typing import Any

import streamlit as st

from knn_core import InputError, limits
from knn_core.data.digit_set import Digits
from knn_core.digits.answer import Answer
from knn_core.digits.reader import Reader
from knn_core.digits.shelf import LEARNED
from knn_core.digits.taught import ENTRY, export_zip, from_entries
from knn_ui.caches import busy_visitors, locks
from knn_ui.components import component
from knn_ui.draw.answers import Result, answers_of, invitation, results_html
from knn_ui.draw.digit_map import map_of
from knn_ui.draw.fragments import fragment
from knn_ui.draw.request import Request
from knn_ui.draw.sheet import pickable
from knn_ui.draw.uploads import read_uploads, upload_ids
from knn_ui.draw.why import why_html
from knn_ui.layout import progress_bar

LEAST_PAUSE = 10  # milliseconds between the live updates of a visitor who is alone
LIVE_SHARE = 0.1  # of the server's time, for the live updates of a crowd
LONGEST_COUNTED = 50  # milliseconds; a slower reply was preparing something, and will not recur


@fragment
def answer_panel(reader: Reader) -> None:
    """A fragment, so that following the pen reruns nothing else."""
    request = Request.from_json(st.session_state.get("answer", {}).get("request"))
    version, reader = _with_taught(reader, request)
    reply = {"id": request.id, "taught_version": version, "pictures": upload_ids()}
    with st.container(key="reading"):  # for a progress bar
        if request.id and version == request.taught_version:
            reply |= _reply(reader, request)
    component("draw/answer.js", "answer", reply, on_request_change=lambda: None)


def _reply(reader: Reader, request: Request) -> dict[str, Any]:
    start = time.perf_counter()
    with progress_bar("Preparing the stored digits") as progress:
        for how in (LEARNED, (reader.method.preset, reader.method.metric)):
            reader.shelf.index(*how, progress)
    results = read_uploads(reader) if request.source == "pictures" else _read_pad(reader, request)
    picked = _picked(results, request)
    is_finished = request.pen == "resting"
    if results:
        html = results_html(results, picked, reader, is_finished)
    else:
        html = invitation(reader, is_dot=bool(request.strokes), is_finished=is_finished)
    digit_map, new_taught = map_of(reader.shelf), request.taught is not None
    zipped = export_zip(_digits(request.export, limits.MARKS)) if request.export else b""
    return {
        "answer": html,
        "why": why_html(picked, reader.method.preset) if request.why else "",
        "digit": picked and digit_map.marker(picked),
        "chosen": request.chosen and digit_map.chosen(request.chosen, reader),
        "taught": digit_map.taught_markers(reader) if new_taught else None,
        "sheet": _sheet(results, picked, request),
        "zip": base64.b64encode(zipped).decode(),
        "is_doubted": not (results and all(result.reading.sure for result in results)),
        "pause": _pause(request, milliseconds=1000 * (time.perf_counter() - start)),
    }


def _pause(request: Request, milliseconds: float) -> float:
    """Live updates thin out as more visitors draw, and as each reply takes longer."""
    others = busy_visitors(st.session_state.setdefault("visitor", request.id)) - 1
    return LEAST_PAUSE + others * min(milliseconds, LONGEST_COUNTED) / LIVE_SHARE


def _read_pad(reader: Reader, request: Request) -> list[Result]:
    source = "A synthetic example" if request.source == "example" else ""
    try:
        with locks.hold("read a drawing"):  # taking turns is quicker than interleaving
            reading = reader.read_drawing(request.visible_strokes())
    except InputError as error:
        return [Result(source, problem=str(error))]
    return [Result(source, reading)] if reading.answers else []


def _picked(results: list[Result], request: Request) -> Answer | None:
    """The digit that the visitor picked. Else the last drawn, or the first in doubt in the pictures
    that were added last."""
    answers = answers_of(results)
    if not answers:
        return None
    if request.pick is not None and request.pick < len(answers):
        return answers[request.pick]
    if request.source != "pictures":
        return results[0].reading.answers[-1]
    read = [answer for answer in answers_of(results[request.newest :]) or answers if answer.is_read]
    return next((answer for answer in read if not answer.sure), read[0])


def _sheet(results: list[Result], picked: Answer | None, request: Request) -> dict[str, Any] | None:
    """The picture that holds the picked digit, if it holds several marks."""
    for result in results:
        answers = pickable(result.reading)
        if result.sheet and picked and picked in answers:
            return {
                "id": result.sheet.id,
                "content": result.sheet.content if result.sheet.id != request.sheet else None,
                "first": answers_of(results).index(answers[0]),
                "picked": answers.index(picked),
            }
    return None


def _digits(entries: list[str], most: int) -> Digits:
    return from_entries(filter(ENTRY.fullmatch, entries[-most:]))


def _with_taught(reader: Reader, request: Request) -> tuple[str, Reader]:
    """The version of the taught examples that the session has, and a reader that uses them."""
    version, known = st.session_state.get("reader", ("", reader))
    taught = known.taught
    if request.taught is not None and request.taught_version != version:
        version, taught = request.taught_version, _digits(request.taught, limits.TAUGHT)
    reader = replace(reader, taught=taught)
    st.session_state.reader = version, known if known == reader else reader  # it has a cache
    return st.session_state.reader
