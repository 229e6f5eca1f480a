"""The one action, which is written the same way under both versions of the rules."""

from combat_es.errors import listed
from combat_es.kit import Act, Action, Argument, Number, OneOf
from combat_es.kit.kinds import Text
from combat_es.kit.lists import Numbers
from combat_es.spelling import candidates, folded
from combat_es.systems.deathzap import new_rules, old_rules
from combat_es.systems.deathzap.bouts import DF, MA
from combat_es.systems.deathzap.melee import Melee
from combat_es.systems.deathzap.unit import Deathzap, Unit


class Units(Text):
    accepts = "one of the two units, or both"
    suggestions = ("both",)


MOST_BOUTS = 100

BOUTS = Argument("bouts", Number(1, MOST_BOUTS), "How many attacking figures are in contact", 1)
TARGETS = Argument("targets", Numbers(1), "Old rules: the defending figure in each bout")
CONTACTS = Argument(
    "contacts",
    Numbers(0),
    "Old rules: how many more enemies touch the attacker in each bout",
    referee=True,
)
BLOCKED = Argument(
    "blocked", Units(), "Old rules: whose losers have enemies behind them", referee=True
)
FACES = Argument(
    "faces",
    OneOf("every-bout", "fought"),
    "Old rules: whether the line has faces for unfought bouts too; by default their count tells",
    exported=("backing-away.unfought", "fought"),
)


@Action(
    "attack",
    "One combat between two units, with a bout for each attacking figure in contact.",
    targets="one",
    keys=(MA, DF),
    arguments=(BOUTS, TARGETS, CONTACTS, BLOCKED, FACES),
)
def attack(table: Deathzap, act: Act[Unit]) -> None:
    attacker, defender, bouts = act.who, act.target, act[BOUTS]
    _check_figures(act)
    targets, contacts = _one_a_bout(act, TARGETS), _one_a_bout(act, CONTACTS)
    blocked = _blocked(act)
    if table.options.melee == "unit":
        _warn_of_old_arguments(table, act)
        new_rules.fight(table, attacker, defender, bouts, act.mod)
    else:
        targets = targets or tuple(bout % defender.figures + 1 for bout in range(bouts))
        contacts = contacts or (0,) * bouts
        faces = act.get(FACES)
        melee = Melee(attacker, defender, targets, contacts, blocked, act.mod, faces)
        old_rules.fight(table, melee)


def _warn_of_old_arguments(table: Deathzap, act: Act[Unit]) -> None:
    names = (TARGETS.name, CONTACTS.name, BLOCKED.name)
    if given := [f"{name}=" for name in names if name in act.line.arguments]:
        table.warn(
            attack.rule,
            f"The new rules make no use of {listed(given)}. "
            "For the old rules, type `ruling melee=figure`.",
        )


def _blocked(act: Act[Unit]) -> frozenset[str]:
    if (typed := act.get(BLOCKED)) is None:
        return frozenset()
    units = {unit.id: unit.name for unit in (act.who, act.target)}
    # A unit's own name may hold a comma, or be "Both".
    if len(whole := candidates(typed, units)) == 1:
        return frozenset(whole)
    if folded(typed) == "both":
        return frozenset(units)
    found = [candidates(name, units) for name in typed.split(",")]
    if any(len(each) != 1 for each in found):
        raise attack.rule.refuses(
            "blocked= names a unit that is not in this combat.",
            f"Give blocked={act.who.typed}, blocked={act.target.typed} or blocked=both.",
        )
    return frozenset(unit for (unit,) in found)


def _check_figures(act: Act[Unit]) -> None:
    for unit in (act.who, act.target):
        if not unit.figures:
            raise attack.rule.refuses(
                f"There are no figures left in {unit}.", "If that is wrong, `set` figures= first."
            )
    if act[BOUTS] > (figures := act.who.figures):
        raise attack.rule.refuses(
            f"There cannot be {act[BOUTS]} bouts with only {figures} standing in {act.who}.",
            f"Each attacking figure fights once: give bouts={figures} at most.",
        )


def _one_a_bout(act: Act[Unit], argument: Argument[tuple[int, ...]]) -> tuple[int, ...]:
    numbers = act.get(argument) or ()
    if numbers and len(numbers) != act[BOUTS]:
        raise attack.rule.refuses(
            f"{argument.name}= needs one number a bout, "
            f"but it has {len(numbers)} and bouts= is {act[BOUTS]}.",
            f"Give bouts={len(numbers)}, or change {argument.name}=.",
        )
    return numbers
