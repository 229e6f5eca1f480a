"""What a shot needs: a gun that can reach, and the number to hit."""

from combat_es.kit import Rule, Sum, Term
from combat_es.kit.fields import MissingField
from combat_es.systems.w40k_rpg.checks import to_pass
from combat_es.systems.w40k_rpg.fighter import FAR, Character, Rpg
from combat_es.systems.w40k_rpg.hitting import JAMS, TO_HIT, make_attack
from combat_es.systems.w40k_rpg.pinning import PINNED
from combat_es.systems.w40k_rpg.places import engaged_with

RANGES = Rule(
    "range", "A shot is +30 at point blank, +10 at close, -10 at long and -30 at extreme.", "base"
)
SHORT_GUNS = Rule(
    "short-weapons",
    "At far, a gun of 15 m or less is already at long range, so its bearer backs off to long "
    "for free. It takes a range of 8 m to shoot into another place at all.",
    "reading",
)
MODES = Rule(
    "fire-modes",
    "Single, semi and full are +0, +10 and +20 in the first edition, "
    "and +10, +0 and -10 in only-war.",
    "base",
)
INTO_MELEE = Rule("into-melee", "A shot at one who is engaged is -20.", "base")
OWN_OPPONENT = Rule(
    "own-opponent",
    "A shot at one who is engaged with the shooter alone is not into a melee, "
    "and has no modifier for range.",
    "reading",
)
SURPRISED = Rule("surprised-target", "The surprised are +30 to hit.", "base")

AT_RANGE = {"point-blank": 30, "close": 10, "long": -10, "extreme": -30}
IN_MODE = {
    "first": {"single": 0, "semi": 10, "full": 20},
    "only-war": {"single": 10, "semi": 0, "full": -10},
}
MODE_LABELS = {"single": "single shot", "semi": "semi-auto", "full": "full auto"}

SHORT = 15
LEAST_TO_REACH = 8


def has_short_gun(fighter: Character) -> bool:
    return 0 < (fighter.range or 0) <= SHORT


def reaches(who: Character, target: Character) -> bool:
    if who.ranges[target] not in FAR:
        return True
    if who.range is None:
        raise MissingField(who, who.stored_name(Character.range), "the gun's range, in metres")
    return who.range >= LEAST_TO_REACH


def check_gun(who: Character, *targets: Character) -> None:
    if who.jammed:
        raise JAMS.refuses(
            f"{who}'s gun is jammed.", "`clear` it first, or use another with with=."
        )
    for target in targets:
        if not reaches(who, target):
            raise SHORT_GUNS.refuses(
                f"{who}'s gun has too short a range to reach {target}, who is in another place.",
                "`close-on` first, or use another weapon with with=.",
            )


def for_mode(table: Rpg, mode: str) -> Term:
    return MODES.term(MODE_LABELS[mode], IN_MODE[table.options.edition][mode])


def for_surprise(target: Character) -> Term | None:
    return SURPRISED.when(target.surprised, "surprised target", 30)


def _for_range(who: Character, target: Character) -> Term:
    range = who.ranges[target]
    if range == "far" and has_short_gun(who):
        return SHORT_GUNS.term("long range for the gun", AT_RANGE["long"], who)
    return RANGES.term(f"{range} range", AT_RANGE.get(range, 0))


def fire(table: Rpg, who: Character, target: Character, mode: str, *own: Term | None) -> None:
    """A shot or a burst, with the modifiers that are the action's `own`."""
    in_melee = any(each is not who for each in engaged_with(table, target))
    needed = to_pass(
        "to hit",
        who,
        TO_HIT.term("BS", who.bs, who),
        *own,
        _for_range(who, target),
        INTO_MELEE.when(in_melee, "into a melee", -20),
        for_surprise(target),
        PINNED.when(who.pinned, "pinned", -20),
    )
    if who.ranges[target] == "engaged" and not in_melee:
        # A term of nothing, which `plus` would drop, so that the reading shows in the working.
        needed = Sum(needed.label, (*needed.terms, OWN_OPPONENT.term("own opponent", 0)))
    target.shot_at = True
    make_attack(table, who, target, needed, mode)
