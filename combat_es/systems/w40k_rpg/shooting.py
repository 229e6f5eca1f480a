"""What a shot needs: a gun that can reach, and the number to hit."""

from collections.abc import Sequence

from combat_es.kit import TESTS, Rule, Sum, Term
from combat_es.kit.action import MOD, Offer
from combat_es.kit.fields import MissingField
from combat_es.kit.gathering import negated
from combat_es.spelling import quote
from combat_es.systems.w40k_rpg import sums
from combat_es.systems.w40k_rpg.ammunition import check_loaded, spend
from combat_es.systems.w40k_rpg.checks import TEST, passes, to_pass
from combat_es.systems.w40k_rpg.fighter import FAR, Character, Rpg
from combat_es.systems.w40k_rpg.hitting import TO_HIT, for_surprise, land, make_attack
from combat_es.systems.w40k_rpg.places import engaged_with, firing_range
from combat_es.systems.w40k_rpg.weapons import Attack, effects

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
PISTOLS = Rule(
    "pistols-in-melee",
    "Only a pistol may be fired by one who is engaged. Any other shot is allowed with a warning. "
    "A gun with no `weapon-class` is taken for a pistol if its range is 40 m or less.",
    "unchecked",
)
CONE = Rule(
    "cone",
    "One who fails the Agility test against a cone is hit on the body, and may still dodge.",
    "reading",
)

AT_RANGE = {"point-blank": 30, "close": 10, "long": -10, "extreme": -30}
IN_MODE = {
    "first": {"single": 0, "semi": 10, "full": 20},
    "only-war": {"single": 10, "semi": 0, "full": -10},
}
MODE_LABELS = {"single": "single shot", "semi": "semi-auto", "full": "full auto"}

FOR_GUNS = Offer(suits=lambda who: who.has_gun and not who.is_thrown)

SHORT = 15
LEAST_TO_REACH = 8
LONGEST_PISTOL = 40


def has_short_gun(fighter: Character) -> bool:
    return 0 < (fighter.range or 0) <= SHORT


def reaches(who: Character, target: Character) -> bool:
    if who.ranges[target] not in FAR:
        return True
    if who.range is None:
        raise _missing_range(who)
    return who.range >= LEAST_TO_REACH


def _missing_range(who: Character) -> MissingField:
    return MissingField(who, who.stored_name(Character.range), "the gun's range, in metres")


def check_range_given(table: Rpg, who: Character, rule: Rule, consequence: str) -> None:
    """Warn of a gun that has no range, where `rule` needs one. Under book=full, ask for it."""
    if who.range is not None or not who.has_gun:
        return
    if table.options.book == "full":
        raise _missing_range(who)
    field = quote(who.stored_name(Character.range))
    hint = f"Give it with `set {who.typed} {field}=METRES`."
    table.warn(rule, f"{who} has a gun with no range, and so {consequence}. {hint}", who)


def check_reach(who: Character, *targets: Character) -> None:
    for target in targets:
        if not reaches(who, target):
            raise SHORT_GUNS.refuses(
                f"{who}'s gun has too short a range to reach {target}, who is in another place.",
                "`close-on` first, or use another weapon with with=.",
            )


def for_mode(table: Rpg, mode: str) -> Term:
    return MODES.term(MODE_LABELS[mode], IN_MODE[table.options.edition][mode])


def _for_range(who: Character, target: Character) -> Term:
    range = firing_range(who, target)
    if range == "far" and has_short_gun(who):
        return SHORT_GUNS.term("long range for the gun", AT_RANGE["long"], who)
    return RANGES.term(f"{range} range", AT_RANGE.get(range, 0))


def is_cone(table: Rpg, who: Character) -> bool:
    """Whether the weapon in use hits without a roll."""
    return any(does.is_cone and does.is_cone(use) for use, does in effects(table, Attack(who)))


def _discharged(table: Rpg, shot: Attack, target: Character) -> Attack:
    """Spend the shot's ammunition, and return it with its range and rate."""
    who = shot.who
    check_loaded(table, who)
    range = firing_range(who, target)
    range = "long" if range == "far" and has_short_gun(who) else range
    rate = 1 if shot.mode == "single" else who.rof[shot.mode]
    return spend(table, shot._replace(range=range, rate=rate))


def spray_at(table: Rpg, shot: Attack, targets: Sequence[Character], mod: Term | None) -> None:
    """Fire a cone. `mod` is the firer's, so it comes off each victim's test."""
    who, shot, caught = shot.who, _discharged(table, shot, targets[0]), []
    if shot.is_aimed:
        who.end_aim()
    for victim in targets:
        victim.shot_at = True
        own = CONE.term("Ag", victim.ag, victim), *negated([mod] if mod else [])
        needed = to_pass(table, TESTS, victim, who, *own, key=TEST, label="to get clear")
        with table.scope(victim.id):
            is_clear = passes(table, victim, TEST, needed)
        table.resolve(CONE, "evaded" if is_clear else "caught", victim, who)
        caught += [] if is_clear else [victim]
    if caught:
        for_fury = to_pass(table, sums.TO_HIT, who, None, TO_HIT.term("BS", who.bs, who))
        land(table, shot, caught, 1, "body", for_fury)


def _is_too_big_for_melee(who: Character) -> bool:
    if who.weapon_class:
        return who.weapon_class in ("basic", "heavy")
    return (who.range or 0) > LONGEST_PISTOL


def fire(table: Rpg, shot: Attack, target: Character, *own: Term | None) -> None:
    """Fire a shot or a burst. `own` are the action's modifiers, added to those of every shot."""
    who = shot.who
    if is_cone(table, who):
        spray_at(table, shot, [target], next((t for t in own if t and t.rule == MOD.id), None))
        return
    shot = _discharged(table, shot, target)
    if _is_too_big_for_melee(who) and any(map(who.is_enemy_of, engaged_with(table, who))):
        table.warn(
            PISTOLS,
            f"{who} is engaged, and only a pistol may be fired in melee. "
            "If this gun is not one, `undo`, and `attack` or `disengage` instead.",
            who,
        )
    in_melee = any(each is not who for each in engaged_with(table, target))
    needed = to_pass(
        table,
        sums.TO_HIT,
        who,
        target,
        TO_HIT.term("BS", who.bs, who),
        *own,
        _for_range(who, target),
        INTO_MELEE.when(in_melee, "into a melee", -20),
        for_surprise(shot, target),
        tags=shot.tags,
    )
    if who.ranges[target] == "engaged" and not in_melee:
        # `plus` drops a zero term, but this one must show so that `why` cites the rule.
        needed = Sum(needed.label, (*needed.terms, OWN_OPPONENT.term("own opponent", 0)))
    target.shot_at = True
    make_attack(table, shot, target, needed)
