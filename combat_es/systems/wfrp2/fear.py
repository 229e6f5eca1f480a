"""Fear, Terror and the unsettling."""

from combat_es.kit import TESTS as EVERY_TEST
from combat_es.kit import Act, Action, Offer, Rule, Sum, Tests, conditions
from combat_es.kit.fields import Field
from combat_es.kit.kinds import FLAG
from combat_es.kit.turns import TurnClock
from combat_es.spelling import folded
from combat_es.systems.wfrp2.checks import FORTUNE, LABELS, TEST, needed_for, passes
from combat_es.systems.wfrp2.fighter import Character, Wfrp
from combat_es.systems.wfrp2.talents import (
    FEARLESS,
    FRIGHTENING,
    STOUT_HEARTED,
    TERRIFYING,
    UNDEAD,
    UNSETTLING,
)

FEAR = Rule(
    "fear",
    "One who fails a WP test against Fear is afraid, until a later test is passed or the cause is "
    "gone. `test WHO wp fail=afraid` is such a test too.",
    "base",
)
TERROR = Rule(
    "terror",
    "A failed test against Terror gives an Insanity Point, and is otherwise taken as Fear. "
    "The referee looks up the rest.",
    "reading",
)


class FearClock(TurnClock):
    has_had_fear = Field(FLAG, "Someone has been frightened", default=False, role="bookkeeping")


def is_fearsome(fighter: Character) -> bool:
    return any(each.is_on(fighter) for each in (FRIGHTENING, TERRIFYING, UNSETTLING))


def _ignores_fear(who: Character) -> bool:
    return FEARLESS.is_on(who) or UNDEAD.is_on(who)


@Action(
    "frighten",
    "The target, or else every enemy, sees one who is frightening, terrifying or unsettling, and "
    "tests WP. It is free and out of turn.",
    "base",
    cost="none",
    targets="optional",
    keys=(TEST, FORTUNE),
    offer=Offer(untargeted="every enemy"),
)
def frighten(table: Wfrp, act: Act[Character]) -> None:
    cause = act.who
    if not is_fearsome(cause):
        raise frighten.rule.refuses(
            f"{cause} is not frightening, terrifying or unsettling.",
            "For any other cause of Fear: test WHO wp fail=afraid",
        )
    FearClock(table.draft).has_had_fear = True
    for who in act.targets or [each for each in table.standing if each.is_enemy_of(cause)]:
        with table.scope(who.id):
            _face(table, who, cause, act)


def _face(table: Wfrp, who: Character, cause: Character, act: Act[Character]) -> None:
    is_terror = TERRIFYING.is_on(cause)
    is_fear = is_terror or FRIGHTENING.is_on(cause)
    if (UNDEAD.is_on(who) and is_fear) or (FEARLESS.is_on(who) and not is_terror):
        table.resolve(FEAR, "immune", who)
        return
    needed = needed_for(table, who, "wp", FEAR, against=cause, tag="fear" if is_fear else "")
    if passes(table, who, TEST, needed.plus(act.mod)):
        table.resolve(FEAR, "resisted", who, cause)
        return
    who.fears = cause.id
    table.resolve(FEAR, "failed", who, cause)
    if is_terror and not FEARLESS.is_on(who):
        who.ip = (who.ip or 0) + 1
        table.resolve(TERROR, "insanity", who)
    if is_fear:
        conditions.give(table, who, "afraid")
    else:
        conditions.give(table, who, "unsettled", until="wp")


def end_when_cause_is_gone(table: Wfrp) -> None:
    if not FearClock(table.draft).has_had_fear:
        return
    for who in table.standing:
        if not who.fears:
            continue
        if table.draft.get(who.fears, "out"):
            for name in ("afraid", "unsettled"):
                conditions.end(table, who, name)
        if not (who.afraid or who.unsettled):
            who.fears = None


def _passes_called_test(table: Wfrp, who: Character, field: str, needed: Sum) -> bool:
    """The test of a `test` line or of `until=`. One against Fear is subject to its talents."""
    is_first_test = folded(str(table.line.arguments.get("fail", ""))) == "afraid"
    is_retest = who.afraid and table.line.action != "test"
    if field == "wp" and (is_first_test or is_retest):
        if is_first_test and _ignores_fear(who):
            table.resolve(FEAR, "immune", who)
            return True
        terms = table.modifiers(EVERY_TEST, who, tags=("fear",))
        needed = needed.plus(*(term for term in terms if term.rule == STOUT_HEARTED.rule.id))
    return passes(table, who, TEST, needed)


CALLED_TESTS = Tests(LABELS, _passes_called_test, (TEST, FORTUNE))
