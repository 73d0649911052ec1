"""What a part of the course is made of. A part is a function from its settings to a view."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from knn_ui.lessons.controls import Control
from knn_ui.lessons.figure import Figure


class View(NamedTuple):
    figure: Figure
    outcome: str  # what the figure shows now, in words and numbers
    more: str = ""  # HTML, such as a table


@dataclass(frozen=True)
class Question:
    """Asked of the opening view. Once the visitor has guessed, the settings `then` show who won."""

    words: str
    options: Sequence[str]
    answer: str
    because: str
    then: Mapping[str, str]
    afterwards: str = ""  # follows the part's words after the guess, as it gives the answer away


@dataclass(frozen=True)
class Part:
    lesson: str
    title: str
    words: str
    to_try: str
    show: Callable[..., View]  # takes each control's value, under the control's key
    controls: Sequence[Control]  # the first is the main one
    question: Question | None = None  # each part of the core route has one

    def values(self, words: Mapping[str, str]) -> dict[str, Any]:
        """From settings as the address holds them. Nonsense counts as no setting."""
        return {control.key: control.value(words.get(control.key, "")) for control in self.controls}

    def view(self, words: Mapping[str, str]) -> View:
        return self.show(**self.values(words))
