"""How the program fights in Inquisitor."""

from collections.abc import Collection, Iterator, Sequence

from combat_es.kit import Action, Clock
from combat_es.kit.table import Needs
from combat_es.kit.tactics import Order, Tactics, order
from combat_es.systems.inquisitor.defences import DEFENCE
from combat_es.systems.inquisitor.fighter import Character, Inquisitor

TYPICAL_ATTACK = 55
"""The number to hit that a defence is judged against, since the blow is not yet rolled."""


class InquisitorTactics(Tactics[Character]):
    summary = (
        "takes a turn in order of Speed, is taken to be in reach, and sets a third of the dice "
        "aside. Actions go on getting up, picking up a weapon, and then attacking. A gun is fired "
        "only with tactics=shoot"
    )
    choices = "Each takes the defence that stops most blows, and attacks at every opening."

    def orders(self, table: Inquisitor, who: Character, target: Character) -> Iterator[Order]:
        if not who.actions:
            return
        if who.prone:
            yield order(who, "stand")
        if not who.armed:
            yield order(who, "pick-up")
        if who.has_initiative:
            yield order(who, "attack", target)
        yield order(who, "initiate", target)

    def choose(
        self,
        table: Inquisitor,
        who: Character | None,
        key: str,
        choices: Sequence[str],
        default: str | None,
        needs: Needs | None,
    ) -> str:
        if key != DEFENCE.name:
            return super().choose(table, who, key, choices, default, needs)
        needed = table.needed_for(choices, needs)
        worth = {defence: _stopped(defence, total.total) for defence, total in needed.items()}
        return max(choices, key=lambda defence: worth.get(defence, 0))

    def actions(self, table: Inquisitor) -> list[Action]:
        return [action for action in super().actions(table) if action.name != "turn"]

    def has_turns(self, table: Inquisitor) -> bool:
        """The clock knows whose turn is under way, but not who is next."""
        return False

    def due(self, table: Inquisitor, acted: Collection[str]) -> Character | None:
        under_way = Clock(table.draft).turn
        if under_way and (who := table.fighter(under_way)).actions and not who.out:
            return who
        waiting = (each for each in table.standing if each.id not in acted)
        return min(waiting, key=lambda each: (each.last_turn, -each.speed), default=None)

    def turn_start(self, table: Inquisitor, who: Character) -> Order | None:
        if who.actions and Clock(table.draft).turn == who.id:
            return None
        aside = 0 if who.tactics else who.speed // 3
        return order(who, "turn", aside=aside) if aside else order(who, "turn")

    def acts_again(self, table: Inquisitor, who: Character) -> bool:
        return bool(who.actions)

    def turn_end(self, table: Inquisitor, who: Character) -> Iterator[Order]:
        if who.actions and not who.out:
            yield order(None, "next")


def _stopped(defence: str, needed: int) -> float:
    """The blows in 100 that a defence stops, given what it needs before the margin of the hit."""
    needed, margins = max(0, min(needed, 100)), range(TYPICAL_ATTACK)
    if defence == "block":
        return sum(max(0, needed - margin) for margin in margins) / 100
    if defence == "parry":
        return sum(max(0, needed - margin // 2) for margin in margins) / 100
    passed_by, failed_by = needed**2 / 200, (100 - needed) ** 2 / 200
    return passed_by if defence == "dodge" else passed_by / 2 - failed_by


TACTICS = InquisitorTactics()
