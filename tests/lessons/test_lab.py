"""The lab runs from top to bottom, unsolved and solved, and its answers hold."""

import re

import nbformat
import pytest

from benchmarks.browser import ROOT
from knn_core.digits.taught import export_zip
from tests.helpers import sample

LAB = nbformat.read(ROOT / "lab" / "knn-lab.ipynb", 4)
SOLUTION = re.compile(r"Solution</summary>\s*```python\n(.*?)```", re.DOTALL)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(is_solved):
    names = {}
    solutions = iter(SOLUTION.findall("".join(cell.source for cell in LAB.cells)))
    for cell in LAB.cells:
        if cell.cell_type == "code":
            is_exercise = "exercise" in cell.metadata.get("tags", [])
            exec(next(solutions) if is_solved and is_exercise else cell.source, names)
    return names


def test_unsolved_it_runs_and_no_check_passes(capsys, tmp_path):
    nbformat.validate(LAB)
    (tmp_path / "my-handwriting.zip").write_bytes(export_zip(sample(10)))
    assert len(run(is_solved=False)["mine"]) == 10
    assert re.findall(r"Right\.|Not yet\.", capsys.readouterr().out) == ["Not yet."] * 4


def test_the_solutions_pass_and_the_answers_hold(capsys):
    names = run(is_solved=True)
    assert re.findall(r"Right\.|Not yet\.", capsys.readouterr().out) == ["Right."] * 4
    errors, spreads = names["errors"], sorted(names["train"].rows.std(axis=0))
    assert errors.training[1] == 0 and errors.test[errors.validation.idxmin()] < errors.test[1]
    assert (
        names["after"] < names["before"] / 2 and round(spreads[-1], -2) == 800 and spreads[-2] < 15
    )
    assert names["mistakes"]["shapes"] < names["mistakes"]["raw pixels"]
