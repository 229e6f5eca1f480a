"""Turns: initiative, paying for an action, and what ends when a turn begins."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from combat_es.kit import FORCE_HINT, Act, Action, Rule, Term
from combat_es.kit.turns import FULL, HALF, Turns
from combat_es.systems.w40k_rpg.checks import bonus
from combat_es.systems.w40k_rpg.fighter import Character, Rpg
from combat_es.systems.w40k_rpg.pinning import PINNED, end_of_fire

INITIATIVE = Rule(
    "initiative", "Initiative is a d10 plus the Agility Bonus; the highest goes first.", "base"
)


def agility_bonus(fighter: Character) -> Sequence[Term]:
    return [bonus(INITIATIVE, "AB", fighter.ag, fighter)]


def _begin_turn(table: Rpg, fighter: Character) -> None:
    fighter.overwatch, fighter.fired_on, fighter.watching_with = 0, (), None


ORDER = Turns(agility_bonus, _begin_turn, end_of_fire, INITIATIVE)


@contextmanager
def paying(
    table: Rpg,
    act: Act[Character],
    cost: int,
    *,
    strikes: bool = False,
    tested: bool = False,
    uses_aim: bool = False,
) -> Iterator[None]:
    """Spend `cost` on the action in the `with` block, and end any aim.

    An action that `uses_aim` ends it itself, once it has the bonus. `mod=` is refused unless the
    action `strikes` or is `tested`.
    """
    who = act.who
    if not (strikes or tested):
        act.refuse_mod()
    if who.pinned and cost == FULL and not act.forced:
        raise PINNED.refuses(
            f"{who} is pinned, and has only a half action.",
            f"Take a half action, or `pass`. {FORCE_HINT}",
        )
    ORDER.spend(table, act, cost, strikes=strikes)
    if not uses_aim:
        who.end_aim()
    yield
    if who.pinned and not act.forced:
        who.half_actions = max(0, who.half_actions - HALF)
    ORDER.finish(table, act)


@Action("pass", "Gives up what is left of the turn.", "reading")
def pass_turn(table: Rpg, act: Act[Character]) -> None:
    ORDER.give_up(table, act)
