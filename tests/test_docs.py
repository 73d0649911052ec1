"""The docs' examples run, their links lead somewhere, and their limits are the code's."""

import doctest
import re
import shlex
import tomllib

import pytest
from click.testing import CliRunner

from benchmarks.browser import ROOT
from knn_core import limits
from knn_core.digits.taught import export_zip
from knn_ui.cli import main
from tests.helpers import SEVEN, grey, sample, text_files

DOCS = ROOT / "docs"


@pytest.fixture(autouse=True)
def example_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    grey(SEVEN).save("seven.png")
    (tmp_path / "7_0.txt").write_bytes(*text_files(sample(1)).values())
    (tmp_path / "dating.txt").write_text("900\t0.5\tlargeDoses\n200\t1.5\tdidntLike\n")
    for number, name in enumerate(["a.zip", "b.zip"]):
        (tmp_path / name).write_bytes(export_zip(sample(10, number)))


@pytest.mark.parametrize("page", [ROOT / "README.md", DOCS / "api.md"], ids=lambda page: page.name)
def test_python_examples(page):
    result = doctest.testfile(str(page), False, optionflags=doctest.ELLIPSIS, encoding="utf-8")
    assert result.attempted and not result.failed


def test_command_examples():
    examples = re.findall(
        r"^\$ knn-digits (.*)\n([^$`]*)", (DOCS / "usage.md").read_text("utf-8"), re.M
    )
    assert examples
    for arguments, output in examples:
        result = CliRunner().invoke(main, shlex.split(arguments))
        assert result.exit_code == 0 and output in result.stdout


def test_every_option_is_documented():
    usage = (DOCS / "usage.md").read_text("utf-8")
    options = {o for c in main.commands.values() for p in c.params for o in p.opts if o[0] == "-"}
    assert not [option for option in options if f"`{option}" not in usage]


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *DOCS.glob("*.md")], ids=lambda page: page.name
)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
        content = (page.parent / target).read_bytes().lower()
        assert not anchor or f"# {anchor.replace('-', ' ')}".encode() in content


def test_stated_limits():
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())
    assert config["server"]["maxUploadSize"] * limits.MB == limits.FILE_BYTES
    stated = (DOCS / "data.md").read_text("utf-8")
    for limit in (
        f"{limits.FILE_BYTES // limits.MB} MB",
        f"{limits.PIXELS // 10**6} megapixels",
        f"{limits.MEMBERS:,}",
        f"{limits.UNPACKED_BYTES // 1024**3} GB",
        f"{limits.MARKS:,}",
        f"{limits.PEN_POINTS:,}",
        limits.TAUGHT,
        f"{limits.PICTURE_SIDE:,}",
        limits.HANDWRITTEN,
        f"{limits.TABLE_ROWS:,} lines; {limits.TABLE_FEATURES:,} columns, unless they are pixels; "
        f"{limits.TABLE_CELLS // 10**6} million values",
    ):
        assert f"| {limit} |" in stated
