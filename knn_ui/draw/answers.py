"""An answer as HTML: the digits, the votes and the neighbours."""

from knn_core.digits.answer import Answer, Neighbor
from knn_ui.layout import text
from knn_ui.tiles import distance_text, row, tile


def invitation(title: str, words: str) -> str:
    return f'<div class="invite" role="status"><b>{title}</b><span>{words}</span></div>'


def answers_html(answers: list[Answer], source: str = "") -> str:
    digits = text("".join(answer.label for answer in answers))
    sure = all(answer.sure for answer in answers)
    if len(answers) == 1:
        beside = f"<b>{_verdict(answers[0])}</b>{_votes(answers[0])}"
        below = _evidence(answers[0])
    else:
        beside = f"<b>{len(answers)} digits, left to right</b>"
        beside += "" if sure else "<span>Not sure of all of them.</span>"
        below = "".join(
            f"<h4>Digit {place}: {_verdict(answer)}</h4>{_evidence(answer)}"
            for place, answer in enumerate(answers, 1)
        )
    look = "" if all(answer.looks_like_digit for answer in answers) else " doubted"
    return (
        f'<div class="answer" role="status" data-prediction="{digits}" '
        f'data-sure="{str(sure).lower()}"><span class="digits{look}">{digits}</span>'
        f'<div class="beside">{beside}<small>{text(source)}</small></div></div>{below}'
    )


def _verdict(answer: Answer) -> str:
    label = text(answer.label)
    if answer.taught and answer.label != answer.winner:
        start = "Read as" if answer.sure else "Not sure: perhaps"
        return f"{start} {label}, as you taught it. The stored digits vote {text(answer.winner)}."
    if not answer.looks_like_digit:
        return f"This does not look like a digit. Its neighbours vote {label}."
    other = answer.runner_up or answer.rival
    if answer.sure or other is None:
        return f"Read as {label}"
    return f"Not sure: perhaps {label}, or {text(other)}"


def _votes(answer: Answer) -> str:
    total = sum(answer.votes.values())
    return "".join(
        f'<span class="vote"><b>{text(label)}</b><i><i style="width:{votes / total:.0%}"></i></i>'
        f"{round(votes, 1):g} of {total:.0f} vote{'s' * (total > 1.5)}</span>"
        for label, votes in list(answer.votes.items())[:3]
    )


def _evidence(answer: Answer) -> str:
    seen = tile(
        answer.bitmap, "Yours", "as 32×32", kind="own", hint="The bitmap that was classified"
    )
    neighbors = [_neighbor(neighbor, answer.label) for neighbor in answer.neighbors]
    count = f"{len(neighbors)} nearest neighbours" if neighbors[1:] else "nearest neighbour"
    if answer.taught:
        neighbors.insert(0, _neighbor(answer.taught, answer.label, taught=True))
    return f'<p class="note">The {count}, with label and distance</p>' + row([seen, *neighbors])


def _neighbor(neighbor: Neighbor, winner: str, taught: bool = False) -> str:
    origin = ["taught"] if taught else ["synthetic"] if neighbor.synthetic else []
    kind = "neighbor" if neighbor.label == winner else "neighbor other"
    details = distance_text(neighbor.distance), *origin
    return tile(neighbor.bitmap, neighbor.label, *details, kind=kind, hint=neighbor.name)
