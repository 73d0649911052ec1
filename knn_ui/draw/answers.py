"""An answer as HTML: the digits, the votes and the neighbours."""

from collections.abc import Sequence
from typing import NamedTuple

from knn_core.digits.answer import Answer, Neighbor, Reading
from knn_core.digits.presets import Method
from knn_core.digits.reader import Reader
from knn_core.digits.shelf import LEARNED, usual_metric
from knn_ui.colours import DIGIT_COLOURS, colour_of
from knn_ui.layout import problem_html, text
from knn_ui.method_controls import describe
from knn_ui.tiles import distance_text, row, tile

LARGE_TILES = 7  # with more neighbours, the tiles are small
LARGE_DIGITS = 2


class Result(NamedTuple):
    source: str  # a file's name, or what else was read
    answers: Sequence[Answer] = ()
    problem: str = ""


def answers_of(results: list[Result]) -> list[Answer]:
    return [answer for result in results for answer in result.answers]


def invitation(reader: Reader, is_dot: bool, is_finished: bool) -> str:
    voters = f"The {reader.k} nearest stored digits" if reader.k > 1 else "The nearest stored digit"
    title, words = "Draw a digit", f"It will land on the map. {voters} will vote on it."
    if is_dot:
        title, words = "That is only a dot" if is_finished else "Keep going", "Draw a whole digit."
    return (
        f'<div class="invite" role="status"><b>{title}</b><span>{words}</span>'
        f"<small>{_unusual(reader.method)}</small></div>"
    )


def results_html(
    results: list[Result], picked: Answer | None, reader: Reader, is_finished: bool
) -> str:
    """Each result, with the evidence for the `picked` digit under its own."""
    parts, first = [], 0
    for source, answers, problem in results:
        if problem:
            parts.append(problem_html(problem))
            continue
        detail = " · ".join(filter(None, [source, _unusual(reader.method)]))
        parts.append(_headline(answers, first, picked, detail, is_finished))
        if picked and picked in answers:
            parts += [_votes(picked), _evidence(picked)]
        first += len(answers)
    return "".join(parts)


def neighbor_tile(neighbor: Neighbor, label: str, is_taught: bool = False) -> str:
    """It has a dashed frame if it speaks against `label`."""
    origin = "taught" if is_taught else "synthetic" if neighbor.synthetic else ""
    kind = "taught" if is_taught else "neighbor"
    return tile(
        neighbor.bitmap,
        neighbor.label,
        distance_text(neighbor.distance),
        origin,
        kind=kind if neighbor.label == label else f"{kind} other",
        hint=neighbor.name,
        colour=colour_of(neighbor.label),
    )


def _headline(
    answers: Sequence[Answer], first: int, picked: Answer | None, detail: str, is_finished: bool
) -> str:
    """`first` numbers the first of the digits, among those of all results."""
    reading = Reading([list(answers)])
    digits = "".join(
        f'<button data-pick="{number}" aria-pressed="{str(answer is picked).lower()}" '
        f'class="{"doubted" * (is_finished and not answer.looks_like_digit)}" '
        f'style="color:{colour_of(answer.label)}">{text(answer.label)}</button>'
        for number, answer in enumerate(answers, first)
    )
    if len(answers) == 1:
        verdict, remark = _verdict(answers[0], is_finished)
    else:
        verdict = f"{len(answers)} digits" + ", not all sure" * (is_finished and not reading.sure)
        remark = "Choose one to see its neighbours."
        if picked and picked in answers:
            remark = f"Digit {answers.index(picked) + 1}: {_verdict(picked, is_finished)[0]}"
    return (
        f'<div class="answer" role="status" data-prediction="{text(reading.digits)}" '
        f'data-sure="{str(reading.sure).lower()}">'
        f'<span class="digits{" many" * (len(answers) > LARGE_DIGITS)}">{digits}</span>'
        f'<div class="beside"><b>{text(verdict)}</b><span>{text(remark)}</span>'
        f"<small>{text(detail)}</small></div></div>"
    )


def _verdict(answer: Answer, is_finished: bool) -> tuple[str, str]:
    """A headline and a remark. A drawing that may not be finished is not doubted aloud."""
    label, other = answer.label, answer.runner_up or answer.rival
    if answer.taught and label != answer.winner:
        start = "Read as" if answer.sure else "Perhaps"
        remark = f"Your example overrules the stored digits, which vote {answer.winner}."
        return f"{start} {label}, as you taught it", remark
    if answer.sure:
        return f"Read as {label}", "Your taught example agrees." if answer.taught else ""
    if not is_finished:
        return f"So far, {label}", ""
    if not answer.looks_like_digit:
        return "This does not look like a digit", f"Its neighbours vote {label}."
    remark = "The runner-up is" if answer.runner_up else "Just beyond the voters lie several of"
    return f"Not sure: perhaps {label}", f"{remark} {other}."


def _votes(answer: Answer) -> str:
    """A column for every digit, voted for or not, so that nothing jumps as the votes change."""
    total = sum(answer.votes.values())
    columns = []
    for label in dict.fromkeys([*DIGIT_COLOURS, *answer.votes]):
        votes = answer.votes.get(label, 0)
        count = f"{votes:.2g}" if votes < 1 else f"{round(votes, 1):g}"
        columns.append(
            f'<span class="vote" title="{text(label)}: {count} of {total:.0f} votes" '
            f'style="--colour:{colour_of(label)};--share:{votes / total:.3f}">'
            f"<small>{count if votes else ''}</small><i></i><b>{text(label)}</b></span>"
        )
    return f'<div class="votes"><small>Votes</small>{"".join(columns)}</div>'


def _evidence(answer: Answer) -> str:
    hint = "The bitmap that was classified"
    tiles = [tile(answer.bitmap, "Yours", "32×32", kind="own", hint=hint)]
    if answer.taught:
        tiles.append(neighbor_tile(answer.taught, answer.label, is_taught=True))
    tiles += [neighbor_tile(neighbor, answer.label) for neighbor in answer.neighbors]
    count = len(answer.neighbors)
    voters = f"{count} nearest neighbours" if count > 1 else "nearest neighbour"
    size = "voters small" if count > LARGE_TILES else "voters"
    return f'<p class="note">The {voters}, with label and distance</p>' + row(tiles, size)


def _unusual(method: Method) -> str:
    return "" if method == Method(*LEARNED) else describe(method, usual_metric(method.preset))
