"""What changes Weapon Skill in attack and in defence alike."""

from collections.abc import Callable

from combat_es.kit import Act, Modifier, Rule, Situation, Term, Trait
from combat_es.spelling import quote
from combat_es.systems.inquisitor import sums
from combat_es.systems.inquisitor.fighter import Character

REACH = Rule("reach", "The longer weapon is +10 and the shorter -10, whatever the difference.")
UNARMED = Rule(
    "unarmed",
    "A fighter with no weapon in hand has reach 0, does `unarmed-damage`, keeps no stance, "
    "and can neither block nor parry.",
    "reading",
)


def _circumstance(
    label: str, applies: Callable[[Situation], bool] = lambda at: True, *, against: bool = False
) -> list[Modifier]:
    """+10 to blows and defences, and under an option to the initiative."""
    return [
        Modifier(
            (sums.TO_HIT, *sums.DEFENCES),
            10,
            label,
            against=against,
            when=lambda at: "shot" not in at.tags and applies(at),
        ),
        Modifier(
            sums.INITIATIVE,
            10,
            label,
            against=against,
            when=lambda at: applies(at) and at.options.initiative_modifiers,
        ),
    ]


PRONE = Trait(
    "prone",
    "On the ground",
    modifiers=_circumstance("prone opponent", against=True),
    rule=Rule("prone-opponent", "A fighter whose opponent is prone is +10."),
)
HIGH_GROUND = Trait(
    "high-ground",
    "A fighter on higher ground than the opponent is +10.",
    modifiers=_circumstance("higher ground", lambda at: not at.other.high_ground),
)


def for_reach(who: Character, opponent: Character) -> Term | None:
    if _reach(who) == _reach(opponent):
        return None
    label, value = ("longer", 10) if _reach(who) > _reach(opponent) else ("shorter", -10)
    return Term(f"{label} reach", value, REACH.id, who.id, other=opponent.id)


def check_in_hand(act: Act[Character]) -> None:
    if act.line.weapon and not act.who.armed:
        who, weapon = act.who.typed, quote(act.who.wielded)
        raise UNARMED.refuses(
            f"{act.who} has no weapon in hand.",
            f"Draw it with `{who} pick-up with={weapon}`, or `set {who} weapon={weapon}`.",
        )


def _reach(fighter: Character) -> int:
    return fighter.reach if fighter.armed else 0
