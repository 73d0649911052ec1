"""An answer as HTML: the digits, the votes and the neighbours."""

from typing import NamedTuple

from knn_core.digits.answer import Answer, Neighbor, Reading
from knn_core.digits.presets import Method
from knn_core.digits.reader import Reader
from knn_core.digits.shelf import LEARNED, usual_metric
from knn_core.messages import counted, ordinal
from knn_ui.colours import DIGIT_COLOURS, colour_of
from knn_ui.draw.sheet import Sheet, pickable
from knn_ui.escaping import text
from knn_ui.layout import problem_html
from knn_ui.method_names import describe
from knn_ui.tiles import distance_text, row, tile

LARGE_TILES = 7  # with more neighbours, the tiles are small
LARGE_DIGITS, LISTED_DIGITS = 2, 12  # with more, they are small; and then only one is shown


class Result(NamedTuple):
    source: str  # a file's name, or what else was read
    reading: Reading = Reading([])
    problem: str = ""
    sheet: Sheet | None = None


def answers_of(results: list[Result]) -> list[Answer]:
    return [answer for result in results for answer in pickable(result.reading)]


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
    for source, reading, problem, _ in results:
        answers = pickable(reading)
        if problem:
            parts.append(problem_html(problem))
            continue
        detail = " · ".join(filter(None, [source, _unusual(reader.method)]))
        parts.append(_headline(reading, first, picked, detail, is_finished))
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
    reading: Reading, first: int, picked: Answer | None, detail: str, is_finished: bool
) -> str:
    """`first` numbers the first of the digits, among those of all results."""
    answers = pickable(reading)
    buttons = {
        answer: _button(answer, number, answer is picked, is_finished)
        for number, answer in enumerate(answers, first)
    }
    if len(answers) > LISTED_DIGITS:
        shown, digits = 1, buttons[picked if picked in buttons else answers[0]]
    else:
        lines = ("".join(_sign(one) + buttons[one] for one in line) for line in reading.marks)
        shown, digits = len(reading.text) + len(reading.unread), "<br>".join(lines)
    verdict, remark = _summary(reading, picked, is_finished)
    return (
        f'<div class="answer" role="status" data-prediction="{text(reading.digits)}" '
        f'data-sure="{str(reading.sure).lower()}">'
        f'<span class="digits{" many" * (shown > LARGE_DIGITS)}">{digits}</span>'
        f'<div class="beside"><b>{text(verdict)}</b><span>{text(remark)}</span>'
        f"<small>{text(detail)}</small></div></div>"
    )


def _button(answer: Answer, number: int, is_picked: bool, is_finished: bool) -> str:
    label = answer.label if answer.is_read else "?"
    return (
        f'<button data-pick="{number}" aria-pressed="{str(is_picked).lower()}" '
        f'class="{"doubted" * (is_finished and not answer.looks_like_digit)}" '
        f'style="color:{colour_of(label)}">{text(label)}</button>'
    )


def _sign(answer: Answer) -> str:
    return f'<span class="sign">{answer.before}</span>' if answer.before else ""


def _summary(reading: Reading, picked: Answer | None, is_finished: bool) -> tuple[str, str]:
    """A headline and a remark."""
    answers, unread = reading.answers, len(reading.unread) if is_finished else 0
    not_read = f"Not read: {counted(unread, 'other mark')}." if unread else ""
    if picked and picked in reading.unread:
        return "This mark was not read", f"Its neighbours vote {picked.label}."
    if len(answers) == 1 and unread:
        return f"Not sure: perhaps {reading.text}", not_read
    if len(answers) == 1:
        return _verdict(answers[0], is_finished)
    verdict = f"{len(answers):,} digits" + ", not all sure" * (is_finished and not reading.sure)
    remark = "Choose one to see its neighbours."
    if picked and picked in answers:
        remark = f"{ordinal(answers.index(picked) + 1)} digit: {_verdict(picked, is_finished)[0]}."
    return verdict, f"{remark} {not_read}"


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
    if answer.is_crowded:
        return f"Not sure: perhaps {label}", "It touches another digit, or follows an unclear sign."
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
