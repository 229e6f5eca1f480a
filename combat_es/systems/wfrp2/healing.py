"""The Heal skill, rest, and limbs that are at risk."""

from collections.abc import Iterator
from contextlib import contextmanager

from combat_es.kit import (
    D10,
    FIGHTER,
    FORCE_HINT,
    Act,
    Action,
    Argument,
    Health,
    Number,
    Offer,
    Rule,
    Sum,
    clock,
    conditions,
)
from combat_es.kit.common_actions import HEALED
from combat_es.kit.turns import FULL, TurnClock
from combat_es.systems.wfrp2.checks import FORTUNE, TEST, needed_for, passes
from combat_es.systems.wfrp2.criticals import is_weapon_arm
from combat_es.systems.wfrp2.fighter import Character, Wfrp
from combat_es.systems.wfrp2.talents import SURGERY
from combat_es.systems.wfrp2.turn import paying

TREATMENT = Rule(
    "treatment",
    "The Heal skill, a draught or healing magic ends bleeding and whatever else lasts until "
    "treated. Record the last two with `heal`.",
    "base",
)
TREATING = Rule(
    "treating",
    "Heal is a full action while two sides stand. A failed test may be tried again. A second "
    "treatment in one fight gives no wounds back.",
    "reading",
)

HEAVILY_WOUNDED = 3
"""The most wounds that the heavily wounded have left."""
DAYS_A_WEEK = 7

AT_RISK, LOST, RUINED = " at risk", "lost ", "ruined "
"""Parts of conditions' names, as in "right hand at risk" and "ruined left arm"."""

DAYS = Argument("days", Number(1, 1000), "How long the rest is", 1, referee=True)
SURGEON = Argument("surgeon", FIGHTER, "One with Surgery who tends the patient", referee=True)


def end_untreated(table: Wfrp, patient: Character) -> None:
    """End all that lasts until treated. An arm that is ruined, or has lost its hand, stays so."""
    for name in _untreated(patient):
        conditions.end(table, patient, name)


def _untreated(patient: Character) -> list[str]:
    names = ["bleeding", "hampered", "lame"]
    if (dazed := conditions.find(patient, "dazed")) and not dazed.has_end:
        names.append("dazed")
    for side in ("right", "left"):
        beyond_help = (f"{RUINED}{side} arm", f"{LOST}{side} hand", f"{LOST}{side} forearm")
        if not any(conditions.find(patient, name) for name in beyond_help):
            names.append(_useless_arm(patient, side))
    return [name for name in names if patient.draft.get(patient.id, name)]


def _useless_arm(patient: Character, side: str) -> str:
    return "weapon-arm-useless" if is_weapon_arm(patient, side) else "off-arm-useless"


def _is_fighting(table: Wfrp) -> bool:
    return TurnClock(table.draft).round is not None and not clock.is_over(table)


@contextmanager
def _taking_time(table: Wfrp, act: Act[Character]) -> Iterator[None]:
    if _is_fighting(table):
        with paying(table, act, FULL):
            yield
    else:
        clock.check_able(table, act)
        yield


@Action(
    "treat",
    "The Heal skill, on the target or oneself: a test on Int. It gives back d10 wounds, or 1 to "
    "one with 3 or fewer left, once a fight and then once a day.",
    "base",
    cost="full",
    targets="optional",
    keys=(TEST, HEALED, FORTUNE),
    offer=Offer(specialty=True, untargeted="yourself", is_friendly=True),
)
def treat(table: Wfrp, act: Act[Character]) -> None:
    who, rule = act.who, treat.rule
    patient = act.target if act.targets else who
    if not act.forced:
        if "heal" not in who.skills:
            raise rule.refuses(
                f"{who} lacks the skill heal.", f"For a draught, `heal`. {FORCE_HINT}"
            )
        if patient.treated and not _untreated(patient):
            raise rule.refuses(
                f"{patient} has been treated already.", f"`rest` first. {FORCE_HINT}"
            )
    with _taking_time(table, act):
        table.resolve(rule, "own" if patient is who else "", who)
        needed = needed_for(table, who, "int", rule, label="to heal", tag="heal").plus(act.mod)
        succeeded = passes(table, who, TEST, needed)
        table.resolve(rule, "passed" if succeeded else "failed", who, patient)
        if succeeded and patient.treated and not act.forced:
            end_untreated(table, patient)
        elif succeeded:
            patient.treated = True
            table.system.harm.heal(table, patient, _wounds_healed(table, who, patient))


def _wounds_healed(table: Wfrp, who: Character, patient: Character) -> Sum:
    rule = treat.rule
    if patient.wounds > HEAVILY_WOUNDED:
        return Sum.of("healing", rule.die(HEALED, D10, table.roll(who, HEALED, D10, sum), who))
    surgery = SURGERY.rule.when(SURGERY.is_on(who), "surgery", 1, who)
    return Sum.of("healing", rule.term("heavily wounded", 1, patient), surgery)


@Action(
    "rest",
    "After a fight: a wound comes back each day, or each week while 3 or fewer are left.",
    "base",
    cost="none",
    arguments=[DAYS],
)
def rest(table: Wfrp, act: Act[Character]) -> None:
    who, days = act.who, act[DAYS]
    _check_is_over(table, act)
    if who.bleeding and not act.forced:
        raise rest.rule.refuses(f"{who} is bleeding.", f"`treat` or `heal` first. {FORCE_HINT}")
    weeks = min(days // DAYS_A_WEEK, max(0, HEAVILY_WOUNDED + 1 - who.wounds))
    days_left = days - weeks * DAYS_A_WEEK if who.wounds + weeks > HEAVILY_WOUNDED else 0
    who.treated = None
    amount = Sum.of(
        "healing", rest.rule.term("weeks", weeks, who), rest.rule.term("days", days_left, who)
    )
    # Rest is not treatment, so this is the kit's plain healing.
    Health().heal(table, who, amount)


@Action(
    "recover",
    "After a fight: a Toughness test for each part that a critical put at risk. "
    "On a failure it is lost for good.",
    "base",
    cost="none",
    keys=(TEST, FORTUNE),
    arguments=[SURGEON],
)
def recover(table: Wfrp, act: Act[Character]) -> None:
    who, rule = act.who, recover.rule
    _check_is_over(table, act)
    risks = [each.name for each in conditions.borne_by(who) if each.name.endswith(AT_RISK)]
    if not risks:
        raise rule.refuses(f"{who} has nothing at risk.", "For wounds, `rest` or `treat`.")
    surgeon = table.fighter(named) if (named := act.get(SURGEON)) else None
    if surgeon and not SURGERY.is_on(surgeon):
        raise rule.refuses(f"{surgeon} lacks the talent surgery.", "Leave out surgeon=.")
    surgery = SURGERY.rule.when(surgeon, "surgery", 20, surgeon)
    for risk in risks:
        part, needed = risk.removesuffix(AT_RISK), needed_for(table, who, "t", rule)
        with table.scope(part):
            is_kept = passes(table, who, TEST, needed.plus(surgery, act.mod))
        table.draft.forget_condition(who.id, risk)
        table.resolve(rule, "kept" if is_kept else "lost", who, part=part)
        if not is_kept:
            conditions.give(table, who, LOST + part)
            if part.endswith(("hand", "forearm")):
                conditions.give(table, who, _useless_arm(who, part))


def _check_is_over(table: Wfrp, act: Act[Character]) -> None:
    if _is_fighting(table) and not act.forced:
        raise TREATING.refuses(
            f"{act.line.action} is for after the fight, and two sides still stand.",
            f"`remove` any who have fled or yielded. {FORCE_HINT}",
        )
