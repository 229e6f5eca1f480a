import random
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest

from combat_es import Refused
from combat_es.kit.bounds import bounds
from combat_es.kit.dice import expression, face
from projections.export.script import script
from tests.support.games import Game


@pytest.fixture
def game():
    return Game("fight Dice rules=freeform\nadd Ann dex=3 str-mod=2 load=1 mood=grim")


def rolled(step):
    return next(each.sums[0] for each in step.resolutions if each.sums)


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("4d6kh3 faces=2,6,1,5", 13),
        ("2d20kl1 faces=17,4", 4),
        ("4d6 dl1 faces=2,6,1,5", 13),
        ("3d6dh1 faces=2,6,1", 3),
        ("2d6! faces=6,2,6,1", 15),
        ("4dF faces=1,2,3,3", 1),
        ("4dF+2 faces=-,0,-,+", 1),
        ("5d10>=8 faces=8,7,10,1,9", 3),
        ("3d10 <= 4 faces=4,5,1", 2),
        ("1d8*3+1 faces=5", 16),
        ("1d20+-1 faces=5", 4),
        ("1d20 – 2 faces=5", 3),
        ("d66 faces=3,5", 35),
        ("d66 faces=35", 35),
        ("d100 faces=40+7", 47),
        ("Ann 1d20+DEX faces=10", 13),
        ("Ann d20+str-mod-d4 faces=10,3", 9),
        ("Ann d20+dex-load to climb faces=10", 12),
    ],
)
def test_totals_and_their_export(game, line, total):
    assert rolled(game(f"roll {line}")).total == total
    assert rolled(Game(script([game.fight.chronicle])).last).total == total


@pytest.mark.parametrize(
    ("dice", "reply", "total"),
    [
        ("d66", "35", 35),
        ("d66", "faces=35", 35),
        ("d66", "3 5", 35),
        ("2d66", "35 12", 47),
        ("4dF", "+,+,0,-", 1),
        ("4dF", "+ + + 0", 3),
        ("4dF", "3,3,3,1", 2),
    ],
)
def test_an_answer_gives_faces_as_the_line_would(game, dice, reply, total):
    game(f"roll {dice}")
    assert rolled(game.fight.answer(reply)).total == total


@pytest.mark.parametrize(
    ("line", "faces", "total"), [("d66 faces=11", "35", 35), ("2dF faces=0,0", "+,+", 2)]
)
def test_a_change_gives_faces_as_the_line_would(game, line, faces, total):
    game(f"roll {line}")
    assert rolled(game.fight.whatif(f"last:faces={faces}").after.steps[-1]).total == total


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("d66 faces=09", "no face 0"),
        ("d1!", "for ever"),
        ("2d6kh3", "must keep"),
        ("2d6dl2", "must keep"),
        ("d20+dex", "Whose dex"),
        ("Ann d20+wis", "no wis"),
        ("Ann d20+mood", "not a number"),
        ("d20 15", "not a dice expression"),
        ("2d6 + ", "not a dice expression"),
    ],
)
def test_refusals(game, line, cause):
    game.refuses(f"roll {line}", cause)


def test_the_reason_and_dropped_dice_are_kept(game):
    step = game("roll 4d6kh3 + 1 for strength faces=2,6,1,5")
    assert (step.line.reason, rolled(step).terms[0].note) == ("for strength", "dropped 1")


def test_sb_is_the_tens_of_strength():
    game = Game("fight Dice rules=wfrp2\nadd Ann s=47\nroll Ann 1d10+SB faces=5")
    assert rolled(game.last).total == 9


def test_percentile_dice():
    assert [face(text, 100, "hit") for text in ("00+0", "00+7", "40+0")] == [100, 7, 40]


def test_a_rule_that_reads_handfuls_refuses_a_formula():
    with pytest.raises(Refused, match="plain dice"):
        _ = expression("4d6kh3").handfuls


BY_HAND = [
    ("3d4kh2", 4, 3, lambda faces: sum(faces) - min(faces)),
    ("3d4dh1*2", 4, 3, lambda faces: 2 * (sum(faces) - max(faces))),
    ("3d6>=5", 6, 3, lambda faces: sum(n >= 5 for n in faces)),
    ("4dF", 3, 4, lambda faces: sum(faces) - 8),
    ("d66", 6, 2, lambda faces: 10 * faces[0] + faces[1]),
]


@pytest.mark.parametrize(("text", "sides", "count", "read"), BY_HAND)
def test_bounds_equal_brute_force(text, sides, count, read):
    totals = [read(faces) for faces in product(range(1, sides + 1), repeat=count)]
    assert bounds(expression(text)) == (min(totals), max(totals))


def test_any_text_is_refused_or_rolls_within_its_bounds():
    source = random.Random(1)
    pieces = [*"+-*! 2–", "d6", "3d4", "dF", "d66", "d1", "kh", "dl1", ">=3", "+dex", "0"]
    game, count = Game("fight Dice rules=freeform dice=auto seed=1\nadd Ann dex=3"), 0
    for _ in range(3000):
        text = "".join(source.choices(pieces, k=source.randint(1, 5)))
        with suppress(Refused):
            dice = expression(text)
            assert expression(str(dice)) == dice
            lowest, highest = bounds(dice)
            assert lowest <= rolled(game(f"roll Ann {dice}")).total <= highest
            count += 1
    assert count > 100


@pytest.mark.parametrize(("text", "sides", "count", "read"), BY_HAND)
def test_odds_equal_brute_force(game, text, sides, count, read):
    ways = Counter(read(faces) for faces in product(range(1, sides + 1), repeat=count))
    (case,) = game.fight.odds(f"roll Ann {text}").cases
    assert dict(case.totals) == {total: Fraction(n, sides**count) for total, n in ways.items()}
