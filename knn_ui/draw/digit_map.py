"""The map of the stored digits: what the browser is sent once, and where things lie on it."""

import gzip
from dataclasses import replace
from typing import Any

import numpy as np

from knn_core.common import Array
from knn_core.digits import layout
from knn_core.digits.answer import Answer, Neighbor
from knn_core.digits.html import INK
from knn_core.digits.presets import Features
from knn_core.digits.reader import Reader
from knn_core.digits.shelf import Shelf
from knn_core.digits.taught import to_hex
from knn_ui import caches
from knn_ui.colours import DIGIT_COLOURS, colour_of
from knn_ui.components import component, served
from knn_ui.draw.answers import neighbor_tile
from knn_ui.escaping import text
from knn_ui.layout import note, progress_bar
from knn_ui.tiles import row, tile

MOST_SENT = 12_000  # digits, which keeps the download under 1 MB
COLOURS = [*DIGIT_COLOURS.values(), INK]
RECORD = np.dtype([("place", ">u2", 2), ("colour", "u1"), ("bits", "u1", 128)])  # see map.js
LISTED = 5  # neighbours of a chosen digit

Marker = dict[str, Any]


class DigitMap:
    def __init__(self, shelf: Shelf) -> None:
        self.index, self.digits = shelf.index(), shelf.digits("best")
        self.places = layout.lay_out(self.index)
        bits = np.packbits(self.digits.rows, axis=1)
        self._numbers = {to_hex(bitmap): n for n, bitmap in enumerate(self.digits.bitmaps)}
        records = np.zeros(len(bits), RECORD)
        records["place"], records["bits"] = self.places * layout.FULL, bits
        records["colour"] = [COLOURS.index(colour_of(label)) for label in self.digits.labels]
        # The browser shows the first digit of each cell, so their order must favour no origin.
        sent = np.random.default_rng(0).permutation(records)[:MOST_SENT]
        self.download = gzip.compress(sent.tobytes(), compresslevel=5, mtime=0)

    def marker(self, answer: Answer) -> Marker:
        """A drawing, placed among its voters."""
        voters = [self._stored_marker(neighbor) for neighbor in answer.neighbors]
        place = layout.among(np.array([voter["place"] for voter in voters]))
        return _marker(answer.bitmap, answer.label, place) | {"voters": voters}

    def taught_markers(self, reader: Reader) -> list[Marker]:
        if not (taught := reader.examples):
            return []
        anchors = self.index.nearest(Features(taught.coordinates), layout.ANCHORS)
        places = layout.among(self.places[anchors.indices])
        return list(map(_marker, taught.digits.bitmaps, taught.digits.labels, places))

    def chosen(self, bits: str, reader: Reader) -> Marker | None:
        """A stored or taught digit, with a card that gives its label, origin and neighbours."""
        known = reader.taught or self.digits[:0]
        taught = [number for number, bitmap in enumerate(known.bitmaps) if to_hex(bitmap) == bits]
        if not taught and bits not in self._numbers:
            return None
        digit = known[taught[-1:]] if taught else self.digits[[self._numbers[bits]]]
        (bitmap,), (label,), (name,) = digit.bitmaps, digit.labels, digit.names
        k = min(LISTED + 1, len(reader.shelf.digits(reader.method.preset)))
        answer = replace(reader, k=k, taught=None).read_bitmap(bitmap)
        others = [near for near in answer.neighbors if near.name != name][:LISTED]
        marker = self.marker(replace(answer, neighbors=others or answer.neighbors))
        place = marker["place"] if taught else self.places[self._numbers[bits]]
        own = tile(bitmap, label, kind="own", colour=colour_of(label))
        tiles = row([own, *(neighbor_tile(near, label) for near in others)], "small")
        title = f"<b>Labelled {text(label)}</b> · {text('taught by you' if taught else name)}"
        return marker | _marker(bitmap, label, place) | {"card": f"<p>{title}</p>{tiles}"}

    def _stored_marker(self, neighbor: Neighbor) -> Marker:
        place = self.places[self._numbers[to_hex(neighbor.bitmap)]]
        return _marker(neighbor.bitmap, neighbor.label, place)


def map_of(shelf: Shelf) -> DigitMap:
    return caches.maps.get(shelf, lambda _: DigitMap(shelf))


def map_panel(shelf: Shelf) -> None:
    with progress_bar("Laying out the map") as progress:
        shelf.index(progress=progress)
    digit_map = map_of(shelf)
    address = served(digit_map.download, "map", "application/octet-stream")
    component("draw/map.js", "map", {"address": address, "colours": COLOURS})
    count = len(digit_map.digits)
    share = f"{MOST_SENT:,} of the {count:,}" if count > MOST_SENT else f"the {count:,}"
    note(f"A flattened picture of {share} stored digits. The vote uses true distances.")


def _marker(bitmap: Array, label: str, place: Array) -> Marker:
    return {
        "bits": to_hex(bitmap),
        "colour": colour_of(label),
        "place": np.round(place, 5).tolist(),
    }
