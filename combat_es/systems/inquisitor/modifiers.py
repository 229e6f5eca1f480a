"""What changes Weapon Skill in attack and in defence alike."""

from combat_es.kit import Act, Rule, Term
from combat_es.spelling import quote
from combat_es.systems.inquisitor.fighter import Character

REACH = Rule("reach", "The longer weapon is +10 and the shorter -10, whatever the difference.")
PRONE = Rule("prone-opponent", "A fighter whose opponent is prone is +10.")
HIGH_GROUND = Rule("high-ground", "A fighter on higher ground than the opponent is +10.")
UNARMED = Rule(
    "unarmed",
    "A fighter with no weapon in hand has reach 0, does `unarmed-damage`, keeps no stance, "
    "and can neither block nor parry.",
    "reading",
)


def circumstances(who: Character, opponent: Character) -> list[Term]:
    terms = (
        REACH.when(_reach(who) > _reach(opponent), "longer reach", 10, who),
        REACH.when(_reach(who) < _reach(opponent), "shorter reach", -10, who),
        PRONE.when(opponent.prone, "prone opponent", 10),
        HIGH_GROUND.when(who.high_ground and not opponent.high_ground, "higher ground", 10),
    )
    return [term for term in terms if term]


def check_in_hand(act: Act[Character]) -> None:
    if act.line.weapon and not act.who.armed:
        who, weapon = act.who.typed, quote(act.who.wielded)
        raise UNARMED.refuses(
            f"{act.who} has no weapon in hand.",
            f"Draw it with `{who} pick-up with={weapon}`, or `set {who} weapon={weapon}`.",
        )


def _reach(fighter: Character) -> int:
    return fighter.reach if fighter.armed else 0
