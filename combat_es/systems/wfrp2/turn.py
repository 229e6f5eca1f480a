"""Turns: paying for an action, what ends when a turn begins, and the delayed half action."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from combat_es.kit import FIGHTER, FORCE_HINT, Act, Action, Argument, Offer, Rule, Term
from combat_es.kit.turns import FREE, HALF, INIT, INITIATIVE, TURNS, TurnClock, Turns
from combat_es.systems.wfrp2.checks import FORTUNE, TEST, needed_for, wins_opposed
from combat_es.systems.wfrp2.fighter import Character, Wfrp

SPOILING = Rule(
    "aim-and-feint",
    "The fighter's next action, even a free one, uses up an aim, a feint or channelling. "
    "A free attack out of turn neither gains by them nor spoils them.",
    "reading",
)
CLASH = Rule(
    "clash", "When two delayed fighters want the same moment, an opposed Agility test decides."
)

AGAINST = Argument(
    "against",
    FIGHTER,
    "Another delayed fighter who wants to act at the same moment",
    suits=lambda who: who.delayed,
)
CLASH_KEYS = (TEST, FORTUNE)


def _agility(fighter: Character) -> Sequence[Term]:
    return [INITIATIVE.term("Ag", fighter.ag, fighter)]


def _begin_turn(table: Wfrp, fighter: Character) -> None:
    fighter.half_actions += fighter.bought_halves
    fighter.bought_halves = 0


class WfrpTurns(Turns[Character]):
    def settle(self, table: Wfrp) -> None:
        """Say who is due, and ready the parries that were waiting for a new round."""
        super().settle(table)
        table.keep_time(_ready_parries)


def _ready_parries(table: Wfrp) -> None:
    for who in table.draft.state.names:
        if table.draft.get(who, "parry-next-round"):
            fighter = table.fighter(who)
            if fighter.parried_in < (TurnClock(table.draft).round or 1):
                fighter.parrying, fighter.parry_next_round = True, False
    table.resolve(TURNS)


def is_due(who: Character) -> bool:
    return TurnClock(who.draft).turn == who.id


def this_round(table: Wfrp) -> int:
    """The latest round that has had an action."""
    return max(TurnClock(table.draft).begun, 1)


def round_of_free_action(table: Wfrp) -> int:
    """The round that is due, since a free action begins none."""
    return TurnClock(table.draft).round or 1


ORDER = WfrpTurns(_agility, _begin_turn)


@contextmanager
def paying(
    table: Wfrp, act: Act[Character], cost: int, *, strikes: bool = False, out_of_turn: bool = False
) -> Iterator[None]:
    """Pay for the action in the `with` block. Unless `out_of_turn`, it ends an aim or a feint."""
    who = act.who
    ORDER.check_able(table, act, FREE if who.delayed else cost)
    from_reserve = uses_reserve(table, act, cost, strikes=strikes)
    if from_reserve:
        who.delayed = False
        table.resolve(delay.rule, "taken", who)
    elif cost:
        ORDER.spend(table, act, cost, strikes=strikes)
    if not out_of_turn:
        _end_aim_and_feint(table, act)
    yield
    if cost and not from_reserve:
        ORDER.finish(table, act)


def _end_aim_and_feint(table: Wfrp, act: Act[Character]) -> None:
    who, action = act.who, act.line.action
    loses_aim = who.aiming and action not in ("attack", "shoot", "aim")
    loses_feint = who.feinted and (action != "attack" or who.feinted != act.target.id)
    who.aiming, who.feinted = False, None
    if who.channelling and action != "cast":
        who.channelling = False
        table.resolve(SPOILING, "channelling", who)
    table.resolve(SPOILING, "aim" if loses_aim else "feint" if loses_feint else "", who)


def uses_reserve(table: Wfrp, act: Act[Character], cost: int, *, strikes: bool = False) -> bool:
    """Whether the line is the delayed half action, which belongs to the turn cut short."""
    who = act.who
    if not who.delayed or not cost or act.forced:
        return False
    if cost == HALF and not (strikes and who.has_struck) and act.line.action != delay.name:
        return True
    if ORDER.may_begin(table, who):
        return False
    why = "has already struck this turn" if cost == HALF and strikes else "has only a half action"
    raise delay.rule.refuses(
        f"{who} is delayed, and {why}.",
        f"Take a half action that is still open, or wait for the turn. {FORCE_HINT}",
    )


def loses_clash(table: Wfrp, act: Act[Character], *, tested: bool = False) -> bool:
    """Whether the delayed rival named by `against=` acts first. The loser keeps the half action.

    `mod=` never changes the clash, so it is refused unless the action is itself `tested`.
    """
    if not tested:
        act.refuse_mod()
    if (rival_id := act.get(AGAINST)) is None:
        return False
    who, rival = act.who, table.fighter(rival_id)
    if rival is who or not (who.delayed and rival.delayed):
        raise CLASH.refuses(
            "against= is for two fighters who have both delayed.",
            "Leave it out, or for an opposed test use `other` with test= as well.",
        )
    his, theirs = (needed_for(table, each, "ag", CLASH, label="Agility") for each in (who, rival))
    with table.scope("clash"):
        first = wins_opposed(table, who, his, rival, theirs)
    table.resolve(CLASH, "first" if first else "waits", who, rival)
    return not first


@Action(
    "start",
    "Everyone rolls initiative, and the first round is due.",
    "base",
    keys=[INIT],
    by="fight",
)
def start(table: Wfrp, act: Act[Character]) -> None:
    ORDER.start(table)


# The live table ends a turn with `next`.
@Action("pass", "Gives up what is left of the turn.", "reading", offer=Offer(suits=lambda _: False))
def pass_turn(table: Wfrp, act: Act[Character]) -> None:
    ORDER.give_up(table, act)


@Action(
    "delay",
    "Ends the turn, keeping a half action for any time before the next. Unused, it is lost.",
    cost="half",
)
def delay(table: Wfrp, act: Act[Character]) -> None:
    with paying(table, act, HALF):
        act.who.delayed = True
        if not act.forced:
            act.who.half_actions = 0
        table.resolve(delay.rule, "", act.who)
