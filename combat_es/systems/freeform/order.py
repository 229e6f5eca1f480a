"""Turns in order of initiative, once `start` has been typed. They never forbid an action."""

from typing import Any

from combat_es.kit import Act, Action, Clock, Dice, Key, Phrase, Rule, Schedule, clock, common
from combat_es.model.health import INITIATIVE_NAMES
from combat_es.systems.freeform.fighter import Character, Freeform

TURNS = Rule(
    "turns",
    "Turns go by initiative, highest first, and then by who was added first. Anyone may still act "
    "at any time: only `next` and `round` end a turn.",
    "program",
)

INITIATIVE = Key("initiative", "initiative", is_number=True)
INIT = Key("init", "initiative, as in the other systems", is_number=True)
D20 = Dice(1, 20)

BEGUN = "clock:begun"
"""On a fighter: he is due, and his turn has begun."""

PHRASES = {
    "start": Phrase("The fight starts", ("{due} had the first move",)),
    "turns.initiative": Phrase("{who} has initiative {initiative}"),
}


@Action(
    "start",
    "Begins round 1, in order of `initiative`. Any that is missing is asked for as a total; "
    "the program would roll a d20.",
    "program",
    keys=[INITIATIVE, INIT],
    by="fight",
)
def start(table: Freeform, act: Act[Character]) -> None:
    act.refuse_mod()
    time = Clock(table.draft)
    if time.turn:
        raise TURNS.refuses("The fight has already started.", "`add` slots a fighter in.")
    if not table.standing:
        raise TURNS.refuses("Nobody is there to fight.", "`add` the fighters first.")
    for fighter in table.standing:
        if _initiative(fighter) is None:
            key = INIT if table.is_answered(fighter, INIT) else INITIATIVE
            total = table.number(fighter, key, D20)
            table.draft.put(fighter.id, "initiative", total)
            table.resolve(TURNS, "initiative", fighter, initiative=total)
    time.round = time.round or 1
    time.turn = next(each.id for each in _in_order(table) if not each.out)


class InitiativeOrder(Schedule):
    """Until `start` there are no turns, and a round is everyone's turn."""

    def before(self, table: Freeform, act: Act[Character]) -> None:
        if Clock(table.draft).turn == act.who.id and _begin(table, act.who):
            clock.check_still_possible(table, act)

    def next(self, table: Freeform, act: Act[Any]) -> None:
        if due := Clock(table.draft).turn:
            self._pass_over(table, table.fighter(due))
        elif any(_initiative(fighter) is not None for fighter in table.standing):
            raise TURNS.refuses("Nobody is due yet.", "Type `start` first, or `round`.")
        else:
            self.new_round(table)

    def new_round(self, table: Freeform) -> None:
        time = Clock(table.draft)
        if not time.turn:
            super().new_round(table)
            return
        this_round = time.round
        self._pass_over(table, table.fighter(time.turn))
        while time.round == this_round and table.standing:
            self._pass_over(table, table.fighter(time.turn))

    def settle(self, table: Freeform) -> None:
        if not (due := Clock(table.draft).turn):
            super().settle(table)
        elif (fighter := table.fighter(due)).out:
            _end(table, fighter)

    def _pass_over(self, table: Freeform, fighter: Character) -> None:
        if fighter.out:
            raise TURNS.refuses("Nobody is left to take a turn.")
        _begin(table, fighter)
        table.resolve(common.CLOCK, "turn-ended", fighter)
        _end(table, fighter)


ORDER = InitiativeOrder()


def check_place(table: Freeform, newcomer: Character) -> None:
    if Clock(table.draft).turn and _initiative(newcomer) is None and not newcomer.out:
        hint = f"To change that: set {newcomer.typed} initiative=..."
        table.warn(TURNS, f"{newcomer} has no initiative, and so goes last. {hint}", newcomer)


def _begin(table: Freeform, fighter: Character) -> bool:
    """Begin his turn unless it has begun. Returns whether it began now."""
    if table.draft.get(fighter.id, BEGUN):
        return False
    table.draft.put(fighter.id, BEGUN, True)
    clock.begin_turn(table, fighter)
    return True


def _end(table: Freeform, fighter: Character) -> None:
    """End his turn, and make the next who is standing due."""
    clock.end_turn(table, fighter)
    table.draft.put(fighter.id, BEGUN, None)
    time, order = Clock(table.draft), _in_order(table, fighter)
    later = [each for each in order[order.index(fighter) + 1 :] if not each.out]
    if following := later or [each for each in order if not each.out]:
        time.turn = following[0].id
        if not later:
            time.round = (time.round or 0) + 1
            table.resolve(common.CLOCK, "round", round=time.round)
    table.resolve(TURNS)


def _in_order(table: Freeform, *also: Character) -> list[Character]:
    """Those present, and `also` any who have just been removed."""
    ids = {fighter.id for fighter in (*table.fighters, *also)}
    added = (who for who in table.draft.state.fields if who in ids)
    fighters = dict.fromkeys((*map(table.fighter, added), *table.fighters))
    return sorted(fighters, key=lambda each: (_initiative(each) is None, -(_initiative(each) or 0)))


def _initiative(fighter: Character) -> float | None:
    """A fraction such as 12.5, which tables use to break ties, is stored as text."""
    for name in INITIATIVE_NAMES:
        whole, _, part = str(fighter.draft.get(fighter.id, name)).partition(".")
        if whole.removeprefix("-").isdecimal() and (not part or part.isdecimal()):
            return float(f"{whole}.{part}")
    return None
