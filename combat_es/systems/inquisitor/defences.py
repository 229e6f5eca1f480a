"""The four defences: sidestep and dodge before the roll to hit, block and parry after it."""

from typing import Literal

from combat_es.kit import Defence, FieldTest, Key, Modifier, Rule, Sum, Term, Trait
from combat_es.systems.inquisitor import sums
from combat_es.systems.inquisitor.checks import failed_by, half, passed_by, passes, read_test
from combat_es.systems.inquisitor.fighter import Character, Inquisitor
from combat_es.systems.inquisitor.modifiers import for_reach
from combat_es.systems.inquisitor.points import spend_point

DEFENCES = Rule(
    "defences",
    "The defender chooses before any die is rolled. A parry or a dodge costs a point, paid at "
    "once; a block or a sidestep is free. A block or a parry needs a weapon in hand.",
)
BLOCK = Rule(
    "block",
    "A block stops a hit on a WS test, less twice the parry penalty and the margin of the hit.",
)
PARRY = Rule(
    "parry",
    "A parry stops a hit on a WS test, less the parry penalty and half the margin of the hit.",
)
RIPOSTE = Rule(
    "riposte",
    "A parry under half the number needed earns a free blow, and the initiative with it. "
    "The option `riposte` says whether it is the roll or the margin that must be under half.",
)
SIDESTEP = Rule(
    "sidestep",
    "A sidestep is a WS test. A pass takes half its margin off the attack; "
    "a failure adds all of its margin.",
)
DODGE = Rule(
    "dodge", "A dodge is a WS test. A pass takes its margin off the attack; a failure does nothing."
)
SWIFT_FOOTWORK = Rule(
    "swift-footwork", "Swift footwork is +10 to sidestep and dodge, and keeps a stance at a run."
)
OPENING = Rule(
    "opening",
    "A feint that hits does no harm. Its victim defends on half WS, provided that the feinter "
    "strikes at them before doing anything else.",
    hits=("made",),
)

DEFENCE = Key(
    "defence", "how to meet a blow", choices=("block", "parry", "sidestep", "dodge", "none")
)
DEFEND = Key("defend", "the defence", sides=100)

COST_A_POINT = ("parry", "dodge")

_ARMED = [FieldTest("armed")]
_HAS_POINT = [
    FieldTest("actions", 0, negated=True),
    FieldTest("aside", 0, negated=True),
    FieldTest("alert-die"),
]
BLOCKING = Defence("block", needs=_ARMED)
PARRYING = Defence("parry", needs=_ARMED, readied_by=_HAS_POINT)
SIDESTEPPING = Defence("sidestep")
DODGING = Defence("dodge", readied_by=_HAS_POINT)

RULES = {rule.id: rule for rule in (BLOCK, PARRY, SIDESTEP, DODGE)}

FOOTWORK = Trait(
    "swift-footwork",
    "Helps a sidestep or a dodge, and keeps a stance at a run",
    among="skills",
    modifiers=[Modifier((sums.SIDESTEP, sums.DODGE), 10)],
    rule=SWIFT_FOOTWORK,
)


class Guard:
    """One fighter's defence against one blow. `is_open` after a feint."""

    def __init__(
        self, table: Inquisitor, defender: Character, attacker: Character, is_open: bool
    ) -> None:
        self.table, self.defender, self.attacker, self.is_open = table, defender, attacker, is_open

    def choose(self) -> str:
        """Ask which defence it is, and pay for it."""
        table, defender = self.table, self.defender
        offered = [
            each.name
            for each in (BLOCKING, PARRYING, SIDESTEPPING, DODGING)
            if table.can_use(defender, each, 1) and not table.forbidding(defender, each.name)
        ]
        defence = table.choose(defender, DEFENCE, (*offered, "none"), DEFENCES, needs=self._at_best)
        if defence in COST_A_POINT:
            spend_point(table, defender)
        if defence != "none":
            defender.feinted = None
        outcome = "none" if defence == "none" else "chosen"
        table.resolve(DEFENCES, outcome, defender, defence=defence)
        return defence

    def _at_best(self, defence: str) -> Sum | None:
        """What a defence needs before the margin of the hit, which is not yet rolled."""
        return self._needed(RULES[defence]) if defence in RULES else None

    def sidestep(self) -> Term | None:
        """What it does to the attack."""
        needed = self._needed(SIDESTEP)
        target = needed.total

        def margin(passed: bool, roll: int) -> int:
            return passed_by(target, roll) if passed else -failed_by(target, roll)

        by = read_test(self.table, self.defender, DEFEND, needed, margin)
        if by < 0:
            self._resolve(SIDESTEP, "failed")
            return SIDESTEP.term("failed sidestep", -by, self.defender, f"failed by {-by}")
        halved = half(self.table, by)
        self._resolve(SIDESTEP, "made" if halved.value else "level")
        return SIDESTEP.term("sidestep", -halved.value, self.defender, halved.note)

    def dodge(self) -> Term | None:
        """What it does to the attack."""
        needed = self._needed(DODGE)
        target = needed.total

        def margin(passed: bool, roll: int) -> int:
            return passed_by(target, roll) if passed else 0

        by = read_test(self.table, self.defender, DEFEND, needed, margin)
        self._resolve(DODGE, "made" if by else "failed")
        return DODGE.term("dodge", -by, self.defender, f"passed by {by}")

    def block(self, margin: int) -> Literal["stopped", "failed"]:
        needed = self._needed(
            BLOCK, BLOCK.term("margin", -margin, self.attacker, f"the hit passed by {margin}")
        )
        stopped = passes(self.table, self.defender, DEFEND, needed)
        self._resolve(BLOCK, "made" if stopped else "failed")
        return "stopped" if stopped else "failed"

    def parry(self, margin: int) -> Literal["riposte", "stopped", "failed"]:
        halved = half(self.table, margin)
        needed = self._needed(
            PARRY,
            PARRY.term("half margin", -halved.value, self.attacker, halved.note),
        )
        target = needed.total

        def under_half(passed: bool, roll: int) -> tuple[bool, bool] | None:
            return (2 * roll < target, 2 * passed_by(target, roll) < target) if passed else None

        reading = read_test(self.table, self.defender, DEFEND, needed, under_half)
        self._resolve(PARRY, "failed" if reading is None else "made")
        if reading is None:
            return "failed"
        by_roll, by_margin = reading
        goes_by_roll = self.table.options.riposte == "roll-under-half"
        earned = by_roll if goes_by_roll else by_margin
        outcome = f"{'earned' if earned else 'missed'}-by-{'roll' if goes_by_roll else 'margin'}"
        self.table.resolve(RIPOSTE, outcome, self.defender, self.attacker, needed=target)
        return "riposte" if earned else "stopped"

    def _weapon_penalty(self, defence: Rule) -> Term | None:
        if defence not in (BLOCK, PARRY):
            return None
        penalty = self.defender.parry_penalty
        if defence is BLOCK:
            return BLOCK.term("doubled penalty", -2 * penalty, self.defender, f"twice {penalty}")
        return PARRY.term("parry penalty", -penalty, self.defender)

    def _needed(self, defence: Rule, margin: Term | None = None) -> Sum:
        defender, named = self.defender, self.table.system.sums[defence.id]
        skill = Sum.of(named.label, defence.term("WS", defender.ws, defender))
        modifiers = (
            for_reach(defender, self.attacker),
            *self.table.modifiers(named, defender, self.attacker),
            self._weapon_penalty(defence),
            margin,
        )
        modified = skill.plus(*modifiers)
        if not self.is_open:
            return modified
        if modified != skill and self.table.options.feint_halves == "total":
            return self._halved(modified)
        return self._halved(skill).plus(*modifiers)

    def _halved(self, needed: Sum) -> Sum:
        # Half of a target below zero would be a gain.
        whole = max(needed.total, 0)
        left = half(self.table, whole)
        note = f"leaves {left.note}"
        return needed.plus(OPENING.term("feint", left.value - whole, self.defender, note))

    def _resolve(self, rule: Rule, outcome: str) -> None:
        self.table.resolve(rule, outcome, self.defender, self.attacker)
