"""Lines with unfought bouts, against the old rules worked out here bout by bout."""

import random
from typing import NamedTuple

import pytest

from tests.support.games import Game

BOUTS, LIVES = 6, 30


class Bout(NamedTuple):
    """`throws` are pairs of faces, and `margin` is the attacker's, or None if it is not fought."""

    throws: list[tuple[int, int]]
    margin: int | None


class Combat:
    """A random combat on d3s, where ties are common. Nobody has so few lives as to die."""

    def __init__(self, seed, *, with_ties):
        rng = self._rng = random.Random(seed)
        self.mod, self.ruled = rng.choice((-1, 0, 1)), rng.choice((0, 1))
        self.targets = [rng.randint(1, 3) for _ in range(BOUTS)]
        self.bouts, gone = [], set()
        for place, target in enumerate(self.targets):
            edge = self.mod + self.ruled
            if target in gone:
                self.bouts.append(Bout(self._until_decided(edge), None))
                continue
            bonus = edge + self.targets[place + 1 :].count(target)
            throws = self._until_decided(bonus)
            while not with_ties and (len(throws) > 1 or lead(throws[0], edge) == 0):
                throws = self._until_decided(bonus)
            self.bouts.append(Bout(throws, lead(throws[-1], bonus)))
            gone |= {target} if self.bouts[-1].margin > 0 else set()

    def _until_decided(self, bonus):
        throws = []
        while not throws or lead(throws[-1], bonus) == 0:
            throws.append((self._rng.randint(1, 3), self._rng.randint(1, 3)))
        return throws

    @property
    def fought(self):
        return [bout for bout in self.bouts if bout.margin is not None]

    @property
    def losses(self):
        """The attacker's and the defender's lives."""
        margins = [bout.margin for bout in self.fought]
        return -sum(m for m in margins if m < 0), sum(m for m in margins if m > 0)

    @property
    def reads_both_ways(self):
        """Whether the fought bouts' faces are also just what the new rules would use."""
        for place, bout in enumerate(self.bouts):
            later = [b for b in self.bouts[place:] if b.margin is not None]
            leads = [lead(throw, self.mod + self.ruled) for b in later for throw in b.throws]
            if bout.margin is None and sum(map(bool, leads)) == BOUTS - place:
                return True
        return False

    def played(self, throws):
        game = Game(f"""
            fight Melee rules=deathzap melee=figure
            add Red figures={BOUTS} lv={LIVES} ma=d3
            add Blue figures=3 lv={LIVES} df=d3
            """)
        if self.ruled:
            game('ruling "Downhill" attack+=1')
        ma, df = (",".join(map(str, faces)) for faces in zip(*throws, strict=True))
        targets = ",".join(map(str, self.targets))
        game(f"Red attack Blue bouts={BOUTS} targets={targets} mod={self.mod} ma={ma} df={df}")
        return game


def lead(throw, bonus):
    return throw[0] + bonus - throw[1]


def throws_of(bouts):
    return [throw for bout in bouts for throw in bout.throws]


def losses(game):
    return game["Red"]["lost"], game["Blue"]["lost"]


def test_faces_for_only_the_fought_bouts_go_to_them_through_any_ties():
    combats = [Combat(seed, with_ties=True) for seed in range(400)]
    plain = [combat for combat in combats if not combat.reads_both_ways]
    assert len(plain) > 300
    for combat in plain:
        game = combat.played(throws_of(combat.fought))
        assert (losses(game), list(game.last.spare)) == (combat.losses, [])


def test_an_unfought_bouts_faces_are_set_aside_with_its_ties():
    for combat in (Combat(seed, with_ties=False) for seed in range(100)):
        assert losses(combat.played(throws_of(combat.bouts))) == combat.losses


def test_a_line_that_lacks_its_last_throw_asks_for_just_that():
    for combat in (Combat(seed, with_ties=True) for seed in range(200)):
        *given, (ma, df) = throws_of(combat.fought)
        if len(given) < BOUTS - 1:
            game = combat.played(given)
            game.fight.answer(f"ma={ma} df={df}")
            assert (losses(game), list(game.last.spare)) == (combat.losses, [])


@pytest.mark.parametrize(
    ("faces", "lost"),
    [
        # The first bout costs Blue 3 + 1 - 1. The third is 3 against 1, and not 1 against 2.
        ("ma=3,1,3,2 df=1,2,1,3", (0, 5)),
        # The unfought bout takes its ties, but leaves the third bout a throw.
        ("ma=3,2,2,3 df=1,2,2,1", (0, 5)),
    ],
)
def test_a_line_with_faces_to_spare_gives_the_unfought_bout_its_own(faces, lost):
    game = Game("""
        fight Melee rules=deathzap melee=figure
        add Red figures=3 lv=9 ma=d3
        add Blue figures=3 lv=9 df=d3
        """)
    game(f"Red attack Blue bouts=3 targets=1,1,2 {faces}")
    assert losses(game) == lost
