"""A table of measurements, and the data set that a choice of its columns makes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from knn_core import limits
from knn_core.common import Array, InputError
from knn_core.data import columns
from knn_core.data.cells import Cells, as_numbers
from knn_core.data.digit_set import DataSet, Examples, checked, held_out, split_note
from knn_core.messages import counted, some


class Rows(Examples):
    """Examples whose features have units of their own."""

    NOUN, USUAL_SCALE = "row", "standard"


@dataclass(frozen=True, eq=False)
class TableSet(DataSet[Rows]):
    label: str = ""
    features: tuple[str, ...] = ()  # a name for each column of the values
    left_out: str = ""  # which columns and rows, and why
    label_is_quantity: bool = False


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    cells: Cells
    test: "Table | None" = None  # without one, some rows are held out
    note: str = ""
    totals: str = ""  # the name of a row of totals that stood below the cells

    @classmethod
    def without_totals(cls, name: str, cells: Cells) -> "Table":
        if not columns.ends_in_totals(cells):
            return cls(name, cells)
        return cls(name, cells.iloc[:-1], totals=f"row {cells.index[-1]} of {name}")

    @cached_property
    def guessed_label(self) -> str | None:
        return columns.guess_label(self.cells)

    def usual_features(self, label: str | None) -> list[str]:
        """The columns of numbers; or, in a table without any, its text that names categories."""
        if numbers := [name for name in self._numeric if name != label]:
            return numbers
        texts = [name for name, why in self._why_not.items() if why == "text" and name != label]
        return [name for name in texts if columns.has_few_categories(self.cells[name])]

    def tested_on(self, other: "Table") -> "Table":
        """On the other's test part if it has one, and else on all of it."""
        return replace(self, test=other.test or other)

    def data_set(self, label: str | None = None, features: Sequence[str] | None = None) -> TableSet:
        """Rows that lack the label or one of the features are left out."""
        label = self._checked_label(label)
        features = self._checked_features(features, label)
        cells, names = self._all_rows([label, *features])
        by_column = {name: columns.as_features(cells[name]) for name in features}
        values = {name: own for made in by_column.values() for name, own in made.items()}
        limits.check(self.name, len(values) * len(cells), limits.TABLE_CELLS, "values")
        rows = Rows(np.column_stack([*values.values()]), columns.as_labels(cells[label]), names)

        lacks = {label: cells[label].isna().to_numpy()}
        lacks |= {name: np.isnan(next(iter(made.values()))) for name, made in by_column.items()}
        is_whole = ~np.any([*lacks.values()], axis=0)
        rows = replace(rows, labels=rows.labels.astype(str))
        is_added = np.arange(len(rows)) >= len(self.cells)
        is_test = is_added if self.test else self._held_out(label, rows)
        if len(set(rows.labels[is_whole & ~is_test])) < 2 or not np.any(is_whole & is_test):
            raise InputError(
                f"{self.name}: only {is_whole.sum():,} rows have a label and every feature, which "
                "leaves too few to train and test on"
            )
        left_out = self._left_out(lacks, names[~is_whole])
        notes = self.note if self.test else f"{split_note(rows)} {self.note}"
        train, test = rows[is_whole & ~is_test], rows[is_whole & is_test]
        name = (self.test or self).name
        about = label, tuple(values), left_out, columns.is_quantity(cells[label])
        return checked(TableSet(name, train, test, notes.strip(), *about))

    def _checked_label(self, label: str | None) -> str:
        if not (label := label or self.guessed_label):
            raise InputError(f"{self.name}: no column holds a few classes, so none is the label")
        label = self._column(label)
        if why := columns.why_no_label(self.cells[label]):
            raise InputError(f"{self.name}: {label} cannot be the label, as {why}")
        return label

    def _checked_features(self, features: Sequence[str] | None, label: str) -> list[str]:
        """In the table's order, so that the order in which they were named changes nothing."""
        wanted = set(
            self.usual_features(label) if features is None else map(self._column, features)
        )
        if label in wanted:
            raise InputError(f"{self.name}: {label} cannot be both the label and a feature")
        if not wanted:
            raise InputError(f"{self.name}: choose a feature; there is none to predict {label} by")
        return [name for name in self.cells if name in wanted]

    def _column(self, asked: str) -> str:
        """By its name, in any case, or by its place from 1."""
        names = list(self.cells)
        by_place = {str(place): name for place, name in enumerate(names, 1)}
        by_lower = {name.lower(): name for name in names}
        if name := asked if asked in names else (by_place | by_lower).get(asked.strip().lower()):
            return name
        raise InputError(f"{self.name}: has no column {asked!r}; its columns are {some(names)}")

    def _all_rows(self, wanted: list[str]) -> tuple[Cells, Array]:
        """The test table's rows follow this one's. Each is named as a spreadsheet numbers it."""
        import pandas as pd  # slow to import, and seldom needed

        tables = [self, self.test] if self.test else [self]
        if lacking := set(wanted) - set(tables[-1].cells):
            raise InputError(f"{tables[-1].name}: lacks the columns {some(lacking)}")
        names = [
            f"{table.name} row {row}" if self.test else f"row {row}"
            for table in tables
            for row in table.cells.index
        ]
        return pd.concat([table.cells[wanted] for table in tables]), np.array(names, dtype=object)

    def _held_out(self, label: str, rows: Rows) -> Array:
        """By a fingerprint of each row's numbers. So the rows that are tested depend on neither
        the order of rows and columns, nor the choice of features, nor a note below the table."""
        from pandas.util import hash_array

        with np.errstate(over="ignore"):  # float32 hides the last digits, which saving can change
            numbers = self.cells[self._numeric].apply(as_numbers).to_numpy(np.float32)
        has_numbers = ~np.isnan(numbers).all(axis=1)
        is_dealt = self.cells[label].notna().to_numpy()
        if has_numbers.any():
            hashes = hash_array(numbers.ravel()).reshape(numbers.shape)
            is_dealt = is_dealt & has_numbers
        else:  # a table of words
            words = [f"{name.lower()}=" + self.cells[name].astype(str) for name in self.cells]
            hashes = np.column_stack([hash_array(own.to_numpy(object)) for own in words])
        fingerprints = Rows(hashes.sum(axis=1, keepdims=True), rows.labels, rows.names)
        is_test = np.zeros(len(rows), dtype=bool)
        is_test[is_dealt] = held_out(fingerprints[is_dealt])
        return is_test

    def _left_out(self, lacks: dict[str, Array], rows: Array) -> str:
        """`lacks` tells, for each column that is used, which rows have no value in it."""
        sentences = []
        if unused := [name for name in self.cells if name not in lacks]:
            reasons = (f"{name} ({self._why_not[name] or 'not chosen'})" for name in unused)
            sentences.append(f"Left out {counted(len(unused), 'column')}: {some(reasons)}.")
        if len(rows):
            causes = (f"{own.sum():,} in {name}" for name, own in lacks.items() if own.any())
            sentences.append(
                f"Left out {counted(len(rows), 'row')} with a blank, NA or a stray word "
                f"({some(causes)}): {some(rows.tolist())}."
            )
        if totals := [table.totals for table in (self, self.test) if table and table.totals]:
            sentences.append(f"Left out the totals in {some(totals)}.")
        return " ".join(sentences)

    @property
    def _numeric(self) -> list[str]:
        return [name for name, why in self._why_not.items() if not why]

    @cached_property
    def _why_not(self) -> dict[str, str | None]:
        return {name: columns.why_no_feature(self.cells[name]) for name in self.cells}
