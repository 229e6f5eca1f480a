"""How talents, missiles, fear, magic, healing and critical effects are told."""

from msgspec.structs import replace

from combat_es.kit import Phrase, common
from combat_es.systems.wfrp2 import phrases

_MELEE = {
    "hands.unarmed": Phrase("{who} has dropped the weapon, and strikes unarmed"),
    "lightning-parry.readied": Phrase(
        "{who} gives up a blow to ready a parry", ("{who} kept a parry in hand",), minor=True
    ),
    "quick-draw.free": Phrase("It is a free action, with Quick Draw"),
    "strike-to-stun.hard": Phrase("The blow is hard enough to stun"),
    "strike-to-stun.weak": Phrase(
        "The blow is too weak to stun",
        ("the blow was too light to stun", "{whom} was not even shaken"),
        contrary=True,
    ),
    "strike-to-stun.resisted": Phrase(
        "{who} passes the Toughness test",
        ("{who} shook it off", "{who} kept {their} wits"),
        contrary=True,
    ),
    "strike-to-stun.succumbed": Phrase("{who} fails the Toughness test"),
    "undead.not-stunned": Phrase(
        "{who} cannot be stunned", ("{who} was past being stunned",), contrary=True
    ),
    "disarm.no-weapon": Phrase("{whom} has no weapon to lose"),
    "disarm.held": Phrase(
        "{whom} keeps the weapon", ("{whom} kept a firm grip", "{whom} held on"), contrary=True
    ),
    "sword-breaker.broken": Phrase("{whom}'s blade breaks", ("{who} snapped {whom}'s blade",)),
    "frenzy": Phrase(
        "{who} works up a frenzy", ("{who} worked up a rage", "{who} let the fury take hold")
    ),
    "escape": Phrase("{who} tries to get free", ("{who} struggled", "{who} fought the snare")),
    "escape.free": Phrase("{who} succeeds"),
    "escape.held": Phrase("{who} fails", ("{who} stayed tangled", "it held"), contrary=True),
}

_MISSILES = {
    "loading.loaded": Phrase("{who}'s weapon is loaded"),
    "loading.partly": Phrase(
        "It will take {left:half action} more", ("{who} had not finished",), contrary=True
    ),
    "misfire.jams": Phrase(
        "{who}'s weapon jams", ("the weapon jammed", "the weapon misfired"), contrary=True
    ),
    "misfire.explodes": Phrase(
        "{who}'s weapon blows up", ("the weapon blew up in {their} hands",), contrary=True
    ),
    "shrapnel.avoided": Phrase(
        "{who} avoids the shrapnel",
        ("{who} dived clear", "{who} got out of the way"),
        contrary=True,
    ),
    "shrapnel.caught": Phrase("{who} is caught by the shrapnel"),
}

_FEAR = {
    "frighten": Phrase(
        "{who} is a dreadful sight", ("{who} loomed into view", "{who} made a dreadful sight")
    ),
    "fear.immune": Phrase("{who} feels no fear", ("{who} was unmoved", "{who} felt no fear")),
    "fear.resisted": Phrase(
        "{who} passes the WP test",
        ("{who} stood firm", "{who} kept {their} nerve", "{who} did not flinch"),
        narrow=("{who} only just kept {their} nerve",),
    ),
    "fear.failed": Phrase("{who} fails the WP test"),
    "terror.insanity": Phrase(
        "{who} gains an Insanity Point", ("the sight scarred {who}'s mind",), apart=True
    ),
}

_MAGIC = {
    "cast": Phrase(
        "{who} casts a spell",
        (
            "{who} cast {text} at {whom}",
            "{who} turned {text} on {whom}",
            "{who} cast {text}",
        ),
        when={"again": ("{who} tried {text} on {whom} again", "{who} cast {text} once more")},
    ),
    "casting.cast": Phrase(
        "{total} against {number}: the spell is cast",
        when={"!next": ("the spell took hold", "the magic answered")},
    ),
    "casting.failed": Phrase(
        "{total} against {number}: the spell fails",
        ("the spell fizzled out", "the magic slipped away", "nothing answered"),
        contrary=True,
    ),
    "casting.all-ones": Phrase(
        "Every die is a 1: the spell fails", ("the spell went horribly wrong",), contrary=True
    ),
    "casting.sane": Phrase("{who} passes the WP test"),
    "casting.insanity": Phrase(
        "{who} gains an Insanity Point", ("it left a mark on {their} mind",)
    ),
    "curse.alike": Phrase(
        "{alike} dice are alike: for an arcane caster, Tzeentch's Curse (look it up)",
        ("the winds of magic bucked", "something stirred in the winds of magic"),
        minor=True,
    ),
    "touch.reaches": Phrase("{who} reaches {whom}"),
    "touch.misses": Phrase(
        "{who} fails to touch {whom}", ("{who} could not lay a hand on {whom}",), contrary=True
    ),
    "channel": Phrase(
        "{who} channels",
        ("{who} reached for the winds of magic", "{who} gathered power", "{who} began to channel"),
    ),
    "channel.passed": Phrase("{who} will add Magic to a spell that comes next"),
    "channel.failed": Phrase(
        "{who} fails", ("it slipped from {their} grasp", "nothing came"), contrary=True
    ),
    "aim-and-feint.channelling": Phrase("{who} loses the channelled power"),
}

_HEALING = {
    "treat": Phrase(
        "{who} treats wounds",
        ("{who} tended {whom}", "{who} saw to {whom}'s wounds", "{who} set to work on {whom}"),
        when={"has:treat.own": ("{who} saw to {their} own wounds",)},
    ),
    "treat.own": Phrase("{who} is also the patient"),
    "treat.passed": Phrase("{who} passes the Heal test"),
    "treat.failed": Phrase(
        "{who} fails the Heal test", ("it did no good", "{who} could not help"), contrary=True
    ),
    "rest": Phrase("{who} rests", ("{who} rested for {days:day}", "{who} rested")),
    "recover": Phrase(
        "{who} waits to see what will mend", ("{who} waited to see what would mend",)
    ),
    "recover.kept": Phrase("{who} keeps the {part}", ("{who} kept the {part}",)),
    "recover.lost": Phrase("{who} loses the {part}", ("{who} lost the {part}",), contrary=True),
}

_CRITICALS = {
    "critical.applied": replace(
        phrases.PHRASES["critical.effect"],
        plain="{whom} suffers critical effect {effect} to the {location}",
    ),
    "critical-effects.armour": Phrase(
        "{who}'s armour on the {location} loses a point, until it is repaired",
        ("{who}'s armour gave way", "it tore {who}'s armour"),
    ),
    "critical-effects.still-stunned": Phrase("{who} is already stunned for longer"),
    "sudden-death.applies": Phrase("That effect is deadly because {who} is marked sudden-death"),
    "blood-loss.survives": Phrase(
        "{who} survives the loss of blood", ("{who} bled on", "{who} clung to life"), apart=True
    ),
    "blood-loss.deadly": Phrase(
        "{who} would bleed to death", ("{who} should have bled to death",), apart=True
    ),
    "blood-loss.kills": Phrase("{who} bleeds to death", ("{who} bled to death",), apart=True),
}

_UNTOLD = (
    "sudden-death|off-hand-empty|weapon-arm-numb|off-arm-numb|weapon-arm-useless|off-arm-useless"
)
_CONDITIONS: dict[str, dict[str, tuple[str, ...]]] = {
    "conditions.given": {
        "condition=disarmed": ("{who} dropped {their} weapon", "{who} lost hold of {their} weapon"),
        "condition=off-hand-empty": ("{who} dropped {their} second weapon",),
        "condition=weapon-arm-useless|off-arm-useless": ("{who} lost the use of the arm",),
        "condition=prone after=critical.applied": ("{who} went down", "{who} was knocked flat"),
        "condition=afraid": ("{who} froze in fear", "{who} lost {their} nerve", "{who} quailed"),
        "condition=bleeding": ("{who} was bleeding badly", "{who} was losing blood fast"),
        "condition=sudden-death|frenzied": (),
        "condition=hampered": ("{who} was left fighting awkwardly",),
        "condition=helpless": ("{who} was left helpless", "{who} could no longer fight back"),
        "action=recover": (),
        "has:critical.applied !adjective": (),
    },
    "conditions.timed": {
        "condition=weapon-arm-numb|off-arm-numb": ("{who}'s arm went numb",),
        "condition=unconscious has:critical.applied": ("{who} was knocked senseless",),
        "condition=helpless has:critical.applied": (),
        "condition=staggered": ("{who} staggered",),
        "condition=limping": ("{who} was left limping",),
        "condition=dazed": ("{who} was left dazed",),
        "condition=winded has:critical.applied": ("{who} was winded",),
        "condition=reeling has:critical.applied": ("{who} was left reeling",),
    },
    "conditions.ended": {
        "condition=disarmed": ("{who} had {their} weapon back",),
        "condition=afraid": ("{who} found {their} courage", "{who} mastered {their} fear"),
        "condition=bleeding": ("{who} stopped bleeding",),
        "condition=entangled": ("{who} broke free",),
        f"condition={_UNTOLD}|staggered|winded|reeling|dazed|limping": (),
    },
}
"""Clauses for particular conditions, which come before the usual ones."""


def _with_clauses(key: str, when: dict[str, tuple[str, ...]]) -> Phrase:
    usual = phrases.PHRASES.get(key) or common.PHRASES[key]
    return replace(usual, when=when | usual.when)


PHRASES = phrases.PHRASES | _MELEE | _MISSILES | _FEAR | _MAGIC | _HEALING | _CRITICALS
PHRASES |= {key: _with_clauses(key, when) for key, when in _CONDITIONS.items()}
PHRASES["healing.gains"] = _with_clauses(
    "healing.gains",
    {
        "gained action=treat !has:treat.own": ("{by} healed {who} for {gained:wound}",),
        "gained action=treat": ("{who} treated {gained} of {their} own wounds",),
    },
)
