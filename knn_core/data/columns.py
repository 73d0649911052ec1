"""What a table's columns are good for. A column is a pandas Series, as `read_cells` gives it."""

import re
from typing import Any

import numpy as np

from knn_core import limits
from knn_core.common import Array, InputError
from knn_core.data.cells import LABEL_NAMES, Cells, as_numbers
from knn_core.messages import counted

IDENTIFIER = re.compile(
    r"(?i:id|index|row|rowid|imageid|row[ _]?number|no\.?|#|unnamed: ?\d+|.*[ _.]id|id[ _.].*)"
    r"|.*[a-z](Id|ID)"
)
FEWEST_NUMBERED, MOST_GAPS = 10, 0.1  # row numbers: so many, with at most this share skipped
FEW_WORDS, TYPOS = 3, 0.03  # a column of numbers may hold so many different words, or this share
LONGEST_CODE = 2  # letters; in so short a label case matters, as in the genotypes Aa and AA
MOST_CATEGORIES = 50  # of a text column that is used as a feature
MOST_NUMBERED_CLASSES = 26  # more different numbers than letters are likelier a quantity
TRUTHS = {"false": 0, "true": 1}
REGRESS = "Evaluation predicts classes; for a quantity, use KNNRegressor in Python"


def has_identifier_name(name: str) -> bool:
    return bool(IDENTIFIER.fullmatch(name))


def why_no_feature(column: Any) -> str | None:
    """The reason to leave it out unless it is asked for."""
    if 2 * column.count() <= len(column):
        return "mostly empty" if column.count() else "empty"
    if has_identifier_name(column.name) or _numbers_the_rows(column):
        return "an identifier"
    return "text" if _is_text(column) and not _is_true_or_false(column) else None


def has_few_categories(column: Any) -> bool:
    """Whether text sorts the rows into groups, unlike names or time stamps."""
    return bool(column.nunique() <= min(MOST_CATEGORIES, column.count() / 2))


def why_no_label(column: Any) -> str | None:
    numbers, kinds = as_numbers(column).dropna(), column.nunique()
    if not _is_text(column) and (numbers % 1).any():
        return f"it holds measurements such as {numbers[numbers % 1 != 0].iloc[0]:g}. {REGRESS}"
    if not 2 <= kinds <= min(limits.LABELS, column.count() / 2):
        advice = f". {REGRESS}" if is_quantity(column) else ""
        return f"it has {counted(kinds, 'different value')} in {column.count():,} rows{advice}"
    if max(len(str(value)) for value in column.unique()) > limits.LABEL_LETTERS:
        return f"it holds text of over {limits.LABEL_LETTERS} characters"
    return None


def is_quantity(column: Any) -> bool:
    return not _is_text(column) and column.nunique() > MOST_NUMBERED_CLASSES


def guess_label(cells: Cells) -> str | None:
    """One that is named as labels are; else a last column of two values; else text before numbers,
    and an end before the middle."""
    first, last = cells.columns[[0, -1]]
    order = [last, first, *cells.columns[1:-1]]
    order.sort(key=lambda name: not _is_text(cells[name]))
    if np.sum(cells[last].value_counts() > 1) == 2:  # one stray value is no third class
        order.insert(0, last)
    named = [name for usual in LABEL_NAMES for name in cells if name.lower() == usual]
    return next((name for name in named + order if _may_be_label(cells[name])), None)


def ends_in_totals(cells: Cells) -> bool:
    """Whether the last row holds, in most of its columns, the sum of the numbers above it."""
    numbers = cells.select_dtypes("number").to_numpy(float)
    if len(numbers) < FEWEST_NUMBERED:
        return False
    last, above = numbers[-1], numbers[:-1]
    is_sum = np.isclose(last, np.nansum(above, axis=0)) & ~np.any(above >= last, axis=0)
    return bool(is_sum.sum() > max(1, np.isfinite(last).sum() / 2))


def as_labels(column: Any) -> Array:
    """As text, where 7.0 is 7 and a word has its commonest spelling; None if it is missing."""
    texts, spellings = {}, dict[str, str]()
    for value in column.value_counts().index:
        text = value if isinstance(value, str) else f"{value:.15g}"
        is_word = len(text) > LONGEST_CODE or text.lower() == "no"
        texts[value] = spellings.setdefault(text.lower(), text) if is_word else text
    return column.map(texts).to_numpy(object, na_value=None)


def as_features(column: Any) -> dict[str, Array]:
    """By name. Text becomes a column of 0 and 1 for each of its values. NaN where it is missing."""
    if not _is_text(column):
        return {column.name: as_numbers(column).to_numpy()}
    if _is_true_or_false(column):
        return {column.name: column.str.lower().map(TRUTHS).to_numpy(float)}
    texts, is_missing = as_labels(column), column.isna().to_numpy()
    categories = sorted(set(texts[~is_missing]))
    if len(categories) > MOST_CATEGORIES:
        raise InputError(
            f"{column.name} cannot be a feature: it is text with {len(categories):,} different "
            f"values, and the limit is {MOST_CATEGORIES}"
        )
    return {
        f"{column.name} = {category}": np.where(is_missing, np.nan, texts == category)
        for category in categories
    }


def _may_be_label(column: Any) -> bool:
    return not why_no_label(column) and why_no_feature(column) in (None, "text")


def _is_text(column: Any) -> bool:
    """Among mostly numbers, a few words are missing values. Many make it a column of codes."""
    words = column[as_numbers(column).isna()].dropna()
    is_varied = words.nunique() > max(FEW_WORDS, TYPOS * column.count())
    return bool(2 * len(words) > column.count() or is_varied)


def _is_true_or_false(column: Any) -> bool:
    """As among numbers, a few other words are missing values."""
    words = column.dropna().astype(str).str.lower()
    others = words[~words.isin(TRUTHS)]
    return bool(2 * len(others) < len(words) and others.nunique() <= FEW_WORDS)


def _numbers_the_rows(column: Any) -> bool:
    numbers = as_numbers(column).dropna()
    if len(numbers) < FEWEST_NUMBERED or np.ptp(numbers) > (1 + MOST_GAPS) * len(numbers):
        return False
    return bool(not (numbers % 1).any() and numbers.is_unique)
