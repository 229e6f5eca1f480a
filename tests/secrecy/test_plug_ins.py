"""A club's own system keeps secrets without having to ask, and can be tested for it."""

import pytest

from combat_es import PLAYERS, installed, kit
from combat_es.kit import COUNT, D6, Action, Field, Sum, Target
from projections import View
from projections.testing import Leak, check_secrecy
from projections.testing.observations import reports
from tests.support.games import Game


class Score(kit.Kind[int]):
    accepts = "a score"

    def parse(self, text):
        return int(text)


class Guard(kit.Fighter):
    ward = Field(COUNT, "What a poke needs")
    zeal = Field(Score(), "Zeal", default=1, role="passing", board="condition")


HIT = kit.Key("hit", "the poke", sides=6)


@Action("poke", "Hits on the target's ward.", targets="one", keys=[HIT])
def poke(table, act):
    ward = act.target.ward
    needed = Sum.of("to hit", poke.rule.term("ward", ward))
    hits = table.test(act.who, HIT, D6, Target(needed, over=True))
    table.resolve(poke.rule, "hit" if hits else "miss", act.who, ward=ward)


@pytest.fixture
def install(monkeypatch):
    def installing(**promises):
        ready_made = {"sentry": "ward=3 zeal=2"}
        system = kit.System(
            "pokes", "Pokes", fighter=Guard, parts=[poke], ready_made=ready_made, **promises
        )
        monkeypatch.setattr(installed, "system", lambda name: system)

    return installing


def test_an_ownerless_term_and_a_field_of_a_new_kind_are_hidden(install):
    install()
    game = Game("fight F rules=pokes\nadd Ann ward=2\nadd Imp ward=731 zeal=732 secret=yes")
    game("Ann poke Imp hit=5")
    shown = "".join(text for _, text in reports(View(game.fight, PLAYERS), with_slow=True))
    assert "Imp" in shown
    assert "731" not in shown.replace(str(game.fight.id), "")
    assert "732" not in shown.replace(str(game.fight.id), "")


def test_the_kit_passes_a_system_that_promises_nothing(install):
    install()
    assert check_secrecy("pokes", seeds=[0]) > 3


def test_the_kit_catches_a_broken_promise(install):
    install(terms_have_owners=True)
    with pytest.raises(Leak, match="ward"):
        check_secrecy("pokes")
