"""The two actions that only defend."""

from combat_es.kit import Act, Action
from combat_es.kit.turns import FULL, HALF
from combat_es.systems.wfrp2.defence import DEFENCES, has_parried
from combat_es.systems.wfrp2.fighter import Character, Wfrp
from combat_es.systems.wfrp2.turn import AGAINST, CLASH_KEYS, loses_clash, paying


@Action(
    "parrying-stance",
    "Readies one parry, for any time before the next turn. It ends then, used or not.",
    cost="half",
    keys=CLASH_KEYS,
    arguments=[AGAINST],
)
def parrying_stance(table: Wfrp, act: Act[Character]) -> None:
    if loses_clash(table, act):
        return
    with paying(table, act, HALF):
        ready_parry(table, act.who)


def ready_parry(table: Wfrp, who: Character) -> None:
    if has_parried(table, who):
        who.parry_next_round = True
        table.resolve(DEFENCES, "next-round", who)
    else:
        who.parrying = True
        table.resolve(parrying_stance.rule, "", who)


@Action(
    "defensive-stance",
    "Melee attacks on the fighter are at -20 until the next turn.",
    "base",
    cost="full",
)
def defensive_stance(table: Wfrp, act: Act[Character]) -> None:
    with paying(table, act, FULL):
        act.who.defensive = True
        table.resolve(defensive_stance.rule, "", act.who)
