import pytest

from combat_es import Refused
from tests.support.games import Game

# Python's CSV reader has a limit of its own, 131,072 characters.
LENGTHS = [100_001, 131_073, 400_000]


def add_roster(text):
    return Game("fight A rules=wfrp2").fight.add_roster(text, source="party.csv")


@pytest.mark.parametrize("length", LENGTHS)
@pytest.mark.parametrize(
    ("text", "where"),
    [
        ("name,notes\nAna,{}\nBo,short", "row 2, column B"),
        ('name;ws;notes\nAna;30;short\nBo;30;"{}"', "row 3, column C"),
        ("{}\nname,ws\nAna,30", "row 1, column A"),
    ],
)
def test_a_cell_that_is_too_long_is_named_with_the_limit(text, where, length):
    with pytest.raises(Refused, match=f"{where}: .* characters in a cell: the limit is 100,000"):
        add_roster(text.format("x" * length))


def test_a_cell_at_the_limit_is_read():
    step, warnings = add_roster(f"name,notes\nAna,{'x' * 100_000}")
    assert (step.number, len(warnings)) == (1, 1)


@pytest.mark.parametrize("length", LENGTHS)
def test_an_open_quotation_is_still_blamed_however_much_follows_it(length):
    with pytest.raises(Refused, match="row 2: A quotation mark is never closed"):
        add_roster('name,weapon\nAna,"sword\n' + "Bo,axe\n" * (length // 7))
