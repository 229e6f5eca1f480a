"""The conditions. Each entry says all that one does to sums, actions and its bearer's turns."""

from typing import Any

from combat_es.kit import (
    ACT,
    COUNT,
    D10,
    D100,
    FLAG,
    TESTS,
    Condition,
    Field,
    Harm,
    Key,
    Modifier,
    Rule,
    Situation,
    Sum,
    Table,
    conditions,
)
from combat_es.kit.turns import Combatant
from combat_es.systems.w40k_rpg.last_chance import die
from combat_es.systems.w40k_rpg.sums import DODGE, TO_HIT

AIM = Rule(
    "aim",
    "Aiming is +10 to hit, or +20 with cost=full, if `shoot` or `attack` comes next. "
    "A reaction loses a full aim, and under book=full any aim.",
    "base",
)
JAMS = Rule("jam", "A gun jams on 96 or more, or 94 in a burst, and the shot misses.", "base")
BLEEDING = Rule("blood-loss", "Blood loss is a 10% chance of death as each turn begins.", "base")
POISON = Rule(
    "poison",
    "As the turn ends, the envenomed test Toughness at -10 for each point of the toxin, or take "
    "a d10 that nothing reduces. Either way it has then run its course.",
    "base",
)

BLEED = Key("bleeding", "death from blood loss", sides=100)
TOXIN = Key("toxin", "a toxin's damage", sides=10)

MOVES = ("move-far", "close-on", "back-off", "approach", "engage", "disengage", "charge")
SHOTS = ("shoot", "suppress", "sweep", "overwatch")
BLOWS = ("attack", "all-out-attack", "charge")
REACTIONS = ("dodge", "parry")

BLEEDS_OUT_ON = 10


def aim_bonus(at: Situation) -> int:
    return int(at.options.aim_bonus + (10 if at.bearer.aimed_fully else 0))


def suffer_toxin(table: Table[Any, Any], victim: Combatant, rule: Rule) -> None:
    """Take a d10 of damage that neither armour nor toughness reduces."""
    die = rule.die(TOXIN, D10, table.roll(victim, TOXIN, D10, sum), victim)
    harm = Harm(Sum.of("damage", die), "body", frozenset(("armour", "toughness")))
    table.system.harm.hurt(table, victim, harm)


def _resist_poison(table: Table[Any, Any], victim: "Conditions") -> None:
    strength = POISON.term("toxin", -10 * victim.toxin, victim)
    if not conditions.passes_test(table, victim, "t", strength):
        suffer_toxin(table, victim, POISON)
    victim.toxin = 0
    conditions.end(table, victim, "envenomed")


def _bleed(table: Table[Any, Any], victim: Combatant) -> None:
    if table.roll(victim, BLEED, D100, lambda faces: faces[0] <= BLEEDS_OUT_ON):
        die(table, victim, BLEEDING, "dies", victim)
    else:
        table.resolve(BLEEDING, "lives", victim)


class Conditions(Combatant):
    aiming = Condition(
        "Has a bonus if an attack comes next",
        "base",
        modifiers=[Modifier(TO_HIT, aim_bonus, "aim", only="aimed")],
        rule=AIM,
    )
    aimed_fully = Field(FLAG, "The aim took a full action", default=False, role="bookkeeping")
    jammed = Condition(
        "The gun cannot fire until it is cleared",
        "base",
        forbids=SHOTS,
        refusal=("{who}'s gun is jammed.", "`clear` it first, or use another with with=."),
        of_weapon=True,
        rule=JAMS,
    )
    dropped = Condition(
        "The weapon is on the ground, until `ready` picks it up",
        "reading",
        forbids=(*SHOTS, *BLOWS, "parry"),
        refusal=("{who}'s weapon is on the ground.", "`ready` it, or use another with with=."),
        of_weapon=True,
    )
    destroyed = Condition(
        "The weapon is broken, and cannot be used",
        "base",
        forbids=(*SHOTS, *BLOWS, "parry"),
        refusal=("{who}'s weapon is destroyed.", "Use another with with=, or with=unarmed."),
        of_weapon=True,
        role="lasting",
    )
    overloaded = Condition("The force field has stopped working", "base", role="lasting")
    stunned = Condition(
        "Can neither act nor react, and is +20 to hit",
        "base",
        modifiers=[Modifier(TO_HIT, 20, "stunned target", against=True)],
        forbids=(ACT, *REACTIONS),
    )
    prone = Condition(
        "On the ground: +10 to hit in melee, -10 to shoot at, and dodges at -20",
        "base",
        modifiers=[
            Modifier(TO_HIT, 10, "prone target", against=True, only="melee"),
            Modifier(TO_HIT, -10, "prone target", against=True, only="shot"),
            Modifier(DODGE, -20),
        ],
    )
    all_out = Condition(
        "Can neither dodge nor parry, until the next turn",
        "base",
        forbids=REACTIONS,
        until_next_turn=True,
    )
    snared = Condition(
        "Cannot move, until an `escape`",
        "base",
        forbids=MOVES,
        refusal=("{who} is snared, and cannot move.", "`escape` first."),
    )
    snare = Field(COUNT, "The rating of the snare", default=0, role="bookkeeping")
    envenomed = Condition(
        "Tests Toughness against a toxin as the turn ends",
        "base",
        at_turn_end=_resist_poison,
        rule=POISON,
    )
    toxin = Field(COUNT, "The rating of the toxin", default=0, role="bookkeeping")
    blood_loss = Condition(
        "May die as each turn begins", "base", at_turn_start=_bleed, rule=BLEEDING, role="lasting"
    )
    fated = Condition(
        "Has spent a fate point for +10 on the next test",
        "base",
        modifiers=[Modifier(TESTS, 10, "fate point")],
    )

    def end_aim(self) -> None:
        self.aiming = self.aimed_fully = False
