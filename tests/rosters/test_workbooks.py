import pytest

from tests.rosters.support import added, loaded, ods, ods_cell, ods_row, refusal, xlsx

PARTY = [["Our party"], [], [None, "Name", "WS", "W"], [None, "Jürgen", 41, 14.0]]
JURGEN = "add Jürgen ws=41 w=14"

either = pytest.mark.parametrize("saved", [xlsx, ods])


@either
def test_a_workbook_reads_like_csv(saved):
    assert loaded(saved({"Party": PARTY, "Empty": []})) == (added(JURGEN), [])


@either
def test_every_sheet_of_fighters_is_read_and_the_others_are_named(saved):
    book = {
        "Party": PARTY,
        "Weapons": [["Name", "Damage", "Cost"], ["Axe", "sb", 10]],
        "Foes": [["Name", "Orc"], ["WS", 35], ["T", 45]],
    }
    fighters, warnings = loaded(saved(book))
    assert fighters == added(f"{JURGEN}\nadd Orc ws=35 t=45")
    assert warnings == ['The sheet "Weapons" lists no fighters, and was left out.']


@either
def test_a_problem_names_its_sheet_and_cell(saved):
    book = {"Party": PARTY, "Foes": [[], ["Name", "WS"], ["Orc", "high"]]}
    assert 'Sheet "Foes", row 3, column B (WS)' in refusal(saved(book))


@pytest.mark.parametrize(("value", "shown_as"), [(0.41, "0%"), (41, '0"%"'), (41, "0.00")])
def test_a_percentage_is_read_as_it_is_shown(value, shown_as):
    def edit(book):
        book["Party"]["C4"].value, book["Party"]["C4"].number_format = value, shown_as

    assert loaded(xlsx({"Party": PARTY}, edit)) == (added(JURGEN), [])


def test_a_hidden_sheet_is_left_out():
    def hide(book):
        book["Old"].sheet_state = "hidden"

    fighters, [warning] = loaded(xlsx({"Party": PARTY, "Old": PARTY}, hide))
    assert (fighters, '"Old" is hidden' in warning) == (added(JURGEN), True)


def test_open_document_repeats_are_unfolded_and_empty_ones_cost_nothing():
    rows = [
        ["Name", "BS", "S", "T"],
        ods_row(
            ods_cell("Old<text:s/>Tom") + ods_cell(None) + ods_cell(30, 2) + ods_cell(None, 16_000)
        ),
        ods_row(ods_cell(None, 16_384), 1_048_000),
    ]
    assert loaded(ods({"Party": rows})) == (added('add "Old Tom" s=30 t=30'), [])
