from playwright.sync_api import expect

from benchmarks.browser import draw
from knn_core.digits.taught import export_zip, from_entries, to_entry
from tests.browser.steps import ANSWER, STORED, button, open_teaching, press, reads, teach, upload
from tests.helpers import ONE, ZERO, moved, sample

ENTRIES = list(map(to_entry, "333", sample(3).bitmaps))


def with_examples(page, lines):
    page.evaluate("text => localStorage.setItem('knn-digits.taught.v1', text)", "\n".join(lines))
    page.reload()
    open_teaching(page)
    return page


def test_teaching_is_shown_kept_private_and_portable(visit):
    page, stranger = visit(), visit()
    page.evaluate("navigator.storage.persist = () => { window.askedToPersist = true }; 0")
    draw(page, ZERO)
    reads(page, "0")
    open_teaching(page)
    teach(page, "7")
    expect(page.locator(ANSWER)).to_contain_text("overrules the stored digits, which vote 0")
    expect(page.locator(".tile.taught, .neighbor")).to_have_count(6)
    assert page.evaluate(STORED).startswith("7:") and page.evaluate("window.askedToPersist")
    page.reload()
    press(page, "Clear")
    draw(page, moved(ZERO, 0.7, 30, 10))
    reads(page, "7")
    draw(stranger, ZERO)
    reads(stranger, "0")

    open_teaching(page)
    with page.expect_download() as download:
        press(page, "Export as a zip")
    open_teaching(stranger)
    upload(stranger, "teach", {"mine.zip": download.value.path().read_bytes()})
    reads(stranger, "7")
    press(page, "Remove this 7")
    reads(page, "0")
    assert page.evaluate(STORED) == ""


def test_two_tabs_do_not_overwrite_each_others_examples(visit):
    first = visit()
    second = first.context.new_page()
    second.goto(first.url)
    for page, strokes, label, usual in ((first, ZERO, "3", "0"), (second, ONE, "8", "1")):
        draw(page, strokes)
        reads(page, usual)
        open_teaching(page)
        teach(page, label)
    for page in (first, second):
        expect(page.get_by_text("2 taught")).to_be_visible()


def test_a_double_click_removes_one_example_and_that_can_be_undone(visit):
    page = with_examples(visit(), ["a line of a later format", *ENTRIES])
    button(page, "Remove this 3").first.dblclick()
    expect(page.get_by_text("2 taught")).to_be_visible()
    press(page, "Undo that")
    assert sorted(page.evaluate(STORED).split("\n")) == [
        *sorted(ENTRIES),
        "a line of a later format",
    ]


def test_an_import_says_what_it_relabelled(visit):
    page = with_examples(visit(), ENTRIES[:2])
    changed = ["8" + ENTRIES[0][1:], *ENTRIES[1:]]
    upload(page, "teach", {"theirs.zip": export_zip(from_entries(changed))})
    expect(page.locator(".news")).to_contain_text("1 new, 1 relabelled (3 → 8), 1 already here")
    assert sorted(page.evaluate(STORED).split("\n")) == sorted(changed)
    press(page, "Undo that")
    assert sorted(page.evaluate(STORED).split("\n")) == sorted(ENTRIES[:2])


def test_the_limit_on_examples(visit):
    page = with_examples(visit(), map(to_entry, sample(500).labels, sample(500).bitmaps))
    upload(page, "teach", {"more.zip": export_zip(from_entries(ENTRIES))})
    expect(page.locator(".news")).to_contain_text("The limit is 500")
    expect(page.get_by_text("500 taught.")).to_be_visible()


def test_teaching_works_where_storage_is_blocked(visit):
    page = visit()
    draw(page, ZERO)
    reads(page, "0")
    page.evaluate("Storage.prototype.setItem = () => { throw new Error('full') }; 0")
    open_teaching(page)
    teach(page, "7")
    expect(page.get_by_text("Export before you leave")).to_be_visible()
