"""Tables of measurements: every way to save one gives the same data set."""

from contextlib import suppress

import numpy as np
import pandas as pd
import pytest

from knn_core import InputError, limits
from knn_core.data.contents import read_table
from knn_core.data.files import files_in
from knn_core.data.sources import open_table, open_table_or_contents
from tests.helpers import zipped

RNG = np.random.default_rng(0)
FRAME = pd.DataFrame(
    {
        "length": RNG.uniform(-9, 9, 40).round(2),
        "mass": RNG.integers(800, 6000, 40),
        "share": RNG.integers(1, 99, 40) / 100,
        "kind": ["Adélie", "None"] * 20,
    }
)


def saved(frame=FRAME, encoding="utf-8", index=False, **how):
    return frame.to_csv(index=index, **how).encode(encoding)


def table(data, name="t.csv"):
    return read_table(files_in([(name, data)])[0])


def dressed(column, form):
    return FRAME.assign(**{column: FRAME[column].map(form)})


def as_sets(data):
    return [
        sorted((label, *sorted(row)) for row, label in zip(part.rows, part.labels, strict=True))
        for part in (data.train, data.test)
    ]


FORMS = {
    "no header": saved(header=False),
    "numbered header": saved(FRAME.set_axis(range(4), axis=1)),
    "years as names": saved(FRAME.set_axis([2019, 2020, 2021, "kind"], axis=1)),
    "tabs": saved(sep="\t"),
    "spaces": saved(sep=" "),
    "decimal commas": saved(sep=";", decimal=","),
    "quoted decimal commas": saved(decimal=","),
    "Excel's UTF-8": saved(encoding="utf-8-sig", lineterminator="\r\n"),
    "Excel's Unicode text": saved(encoding="utf-16", sep="\t"),
    "Windows' code page": saved(encoding="cp1252"),
    "old Mac lines": saved(lineterminator="\r"),
    "split accents": saved().replace("é".encode(), "e\u0301".encode(), 3),
    "sep line": b"sep=;\n" + saved(sep=";"),
    "title and footer": b"My birds,,,\nSaved:,Monday,,\n,,,\n" + saved() + b",,,\nSource: me,,,\n",
    "total": saved() + b"3,4,5,\n",
    "units": saved().replace(b"\n", b"\nmm,g,%,\n", 1),
    "empty columns": b"".join(b"," + line + b",,\n" for line in saved().splitlines()),
    "row numbers": saved(index=True),
    "a filtered index": saved(FRAME.set_axis(range(0, 120, 3)), index=True),
    "a joined index": saved(FRAME.set_axis([*range(20)] * 2), index=True),
    "R's row names": saved(index=True)[1:],
    "an identifier": saved(FRAME.assign(BirdId=RNG.integers(0, 10**6, 40))),
    "shuffled": saved(FRAME.sample(frac=1, random_state=0)[["kind", "share", "length", "mass"]]),
    "thousands": saved(dressed("mass", "{:,}".format)),
    "German thousands": saved(
        dressed("mass", lambda mass: f"{mass:,}".replace(",", ".")), sep=";", decimal=","
    ),
    "currency": saved(dressed("mass", "$ {:,.2f}".format)),
    "percent": saved(dressed("share", "{:.0%}".format)),
    "typographic minus": saved(dressed("length", lambda x: str(x).replace("-", "−"))),
    "full-width digits": saved().replace(b"2", "２".encode()),
    "a label in capitals": saved().replace(b"None", b"NONE", 2),
    "ticket numbers": saved(
        FRAME.assign(ticket=[f"{'PC ' * (n % 4 == 0)}{n * 77}" for n in range(40)])
    ),
    "padded": saved().replace(b",", b" , "),
    "zipped": zipped({"README.md": b"a b\nc d", "data/birds.csv": saved()}),
}


@pytest.mark.parametrize("data", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_split_of_the_same_rows(data):
    found = as_sets(table(data).data_set())
    assert found == as_sets(table(saved()).data_set())
    expected = [(kind, *sorted(row)) for *row, kind in FRAME.itertuples(index=False)]
    assert sorted(found[0] + found[1]) == sorted(expected) and len(found[1]) == 8


def test_what_is_left_out_is_named_and_counted():
    frame = FRAME.astype(object).assign(id=range(40), note=None, place=["x", "y", "y", "x"] * 10)
    frame.loc[3, "mass"], frame.loc[7, "length"], frame.loc[9, "kind"] = None, "#DIV/0!", None
    data = table(saved(frame)).data_set("kind")
    assert data.features == ("length", "mass", "share") and len(data.train + data.test) == 37
    assert data.left_out == (
        "Left out 3 columns: id (an identifier), note (empty), place (text). Left out 3 rows with "
        "a blank, NA or a stray word (1 in kind, 1 in length, 1 in mass): row 5, row 9, row 11."
    )


def test_chosen_features_keep_the_split_and_text_becomes_columns():
    birds = table(saved(FRAME.assign(place=["x", "y", "y", "x"] * 10)))
    data = birds.data_set("KIND", ["place", "2"])
    assert data.features == ("mass", "place = x", "place = y")
    assert data.test.names.tolist() == birds.data_set("kind").test.names.tolist()
    assert (data.train.rows[:, 1] == 1 - data.train.rows[:, 2]).all()


@pytest.mark.parametrize(
    "columns, label",
    [
        ({"a": [0, 1] * 20, "kind": FRAME.length}, "a"),
        ({"Survived": [0, 1] * 20}, "Survived"),
        ({"grade": [1, 2, 3, 4] * 10}, "kind"),
        ({"Purchased": [0, 1] * 20}, "Purchased"),
        ({"Purchased": [*[0, 1] * 19, 0, 19]}, "Purchased"),
    ],
)
def test_the_label_is_guessed(columns, label):
    assert table(saved(FRAME.assign(**columns))).guessed_label == label


def test_a_second_table_is_the_test_part_and_its_columns_are_matched_by_name():
    test = FRAME[:5][["kind", "share", "mass", "length"]]
    data = table(zipped({"test.csv": saved(test), "train.csv": saved()})).data_set()
    assert len(data.train) == 40 and (data.test.rows == data.train.rows[:5]).all()
    unlabelled = zipped({"test.csv": saved(test.drop(columns="kind")), "train.csv": saved()})
    assert "test.csv lacks some columns" in table(unlabelled).data_set().note


def test_a_hundred_measurements_are_no_picture():
    for values in (RNG.normal(size=(40, 100)).cumsum(axis=1), RNG.poisson(0.3, (40, 100))):
        frame = pd.DataFrame(values).add_prefix("x").assign(kind=FRAME.kind)
        assert len(table(saved(frame)).data_set().features) == 100


@pytest.mark.parametrize(
    "data, choice, words",
    [
        (saved(), {"label": "length"}, "length cannot be the label, as it holds meas.*Regressor"),
        (saved(), {"label": "colour"}, "no column 'colour'; its columns are length, mass"),
        (saved(), {"features": ["kind"]}, "both the label and a feature"),
        (saved(), {"features": []}, "choose a feature"),
        (saved(FRAME.drop(columns="kind")), {}, "none is the label"),
        (saved(FRAME.assign(kind="one")), {"label": "kind"}, "1 different value in 40 rows"),
        (saved() + b"1,5,2,3,None\n", {}, "line 42 has more cells"),
        (saved() * 40 + b"1,5,2,3,None\n", {}, "line 1641 has more cells"),
        (saved() + b'1,2,3,"None\n', {}, "a quotation mark is never closed"),
        (b"x\tkind\n" + b"1,234\ta\n2,345\tb\n" * 5, {}, "decimal mark or a thousands mark"),
        (saved(dressed("kind", "{:*>61}".format)), {"label": "kind"}, "over 60 characters"),
        (saved(FRAME[:0]), {}, "needs rows"),
        (saved(FRAME[:0]) + b",,,\n", {}, "needs rows"),
        (b"", {}, "the file is empty"),
    ],
)
def test_faults_are_named(data, choice, words):
    with pytest.raises(InputError, match=words):
        table(data).data_set(**choice)


def test_a_table_of_words_alone():
    words = table(saved(FRAME[["kind"]].assign(place=["x", "y", "y", "x"] * 10)))
    assert words.data_set("kind", ["place"]).test.rows.shape == (8, 2)


def test_without_numbers_the_categories_are_the_features_in_any_order_of_rows():
    answers = np.random.default_rng(0).choice(["Yes", "No"], (60, 4))
    survey = pd.DataFrame(answers, columns=[*"abcd"]).assign(at=[f"Mon {n}" for n in range(60)])
    forward, back = (table(saved(survey[::way])).data_set("d") for way in (1, -1))
    assert {name[0] for name in forward.features} == {*"abc"}
    assert sorted(map(bytes, forward.test.rows)) == sorted(map(bytes, back.test.rows))


def test_totals_are_no_example_even_where_the_labels_are_added_up_too():
    frame = FRAME.assign(kind=[0, 1] * 20)
    data = table(saved(pd.concat([frame, frame.sum().to_frame().T]))).data_set()
    assert as_sets(data) == as_sets(table(saved(frame)).data_set())
    assert data.left_out == "Left out the totals in row 42 of t.csv."


def test_a_last_row_of_small_counts_is_no_total():
    counts = {name: [1, 1, *[0] * 37, 2] for name in "ab"}
    data = table(saved(FRAME.assign(**counts))).data_set("kind")
    assert len(data.train + data.test) == 40


def test_true_and_false_are_numbers():
    data = table(saved(FRAME.assign(heavy=FRAME.mass > 3000)) + b"1,2,3,,Total\n").data_set("kind")
    mass, heavy = (data.train.rows[:, data.features.index(name)] for name in ("mass", "heavy"))
    assert (heavy == (mass > 3000)).all()


def test_mangled_tables_give_a_result_or_our_own_error():
    rng, results = np.random.default_rng(0), 0
    for turn in range(150):
        data = np.frombuffer(list(FORMS.values())[turn % 14], np.uint8).copy()
        data[rng.integers(0, 150, 3)] = rng.choice(list(b'\n,;\t". -e0'), 3)
        with suppress(InputError):
            found = table(bytes(data[: rng.integers(1, 200) if turn % 3 else None]))
            results += bool(found and found.data_set())
    assert results > 20


def test_a_spreadsheet_is_told_from_a_zip():
    with pytest.raises(InputError, match="save its sheet as CSV"):
        table(zipped({"xl/workbook.xml": b""}), "birds.xlsx")


@pytest.mark.parametrize("limit", ["TABLE_ROWS", "TABLE_COLUMNS", "TABLE_FEATURES", "TABLE_CELLS"])
def test_limits(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(InputError, match="too large"):
        table(saved()).data_set()


def test_the_penguins():
    data = open_table("penguins").data_set()
    assert (data.label, len(data.train + data.test)) == ("species", 342) and "Gorman" in data.note


@pytest.mark.parametrize(
    "name, shape, classes",
    [
        ("iris.data", (150, 4), 3),
        ("datingTestSet.txt", (1000, 3), 3),
        ("winequality-red.csv", (1599, 11), 6),
    ],
)
def test_tables_as_they_are_found(public, name, shape, classes):
    data = open_table_or_contents(public / "tables" / name).data_set()
    assert (data.train + data.test).rows.shape == shape and len(set(data.train.labels)) == classes
