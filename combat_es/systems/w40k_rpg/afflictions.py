"""The qualities that do more to a victim after a hit.

"Later" is `edition=only-war`, which takes its qualities from Dark Heresy's second edition.
"""

from math import ceil

from combat_es.kit import TESTS, Rule, Term, conditions, percentile
from combat_es.model.rulebook import ROUNDS
from combat_es.systems.w40k_rpg import checks
from combat_es.systems.w40k_rpg.conditions import suffer_toxin
from combat_es.systems.w40k_rpg.exertion import check_collapse
from combat_es.systems.w40k_rpg.fighter import Character
from combat_es.systems.w40k_rpg.weapons import Effects, Quality, Struck, Use

SHOCK_LASTS = Rule(
    "shock-duration",
    "In the first edition a shock stuns for a round for each `shock-damage` points taken, "
    "rounded up.",
    "unchecked",
)
BURNING = Rule(
    "burning",
    "One who is on fire takes `fire-damage` as each turn begins, less toughness but not armour, "
    "until the referee ends the condition.",
    "unchecked",
)

ON_FIRE = "on fire"


def _fails(
    use: Use, victim: Character, field: str, modifier: Term | None = None, counted: bool = False
) -> int | None:
    """Have a victim test against the quality. None is a pass; else the degrees, if `counted`."""
    table, rule = use.table, use.quality.rule
    own = rule.term(checks.LABELS[field], getattr(victim, field), victim)
    needed = checks.to_pass(
        table, TESTS, victim, None, own, modifier, key=checks.TEST, label="to resist"
    )
    degrees = checks.degrees_of_failure(table, victim, checks.TEST, needed, counted=counted)
    table.resolve(rule, "resisted" if degrees is None else "felt", victim, use.attack.who)
    return degrees


def _stun(use: Use, victim: Character, rounds: int, rule: Rule | None = None) -> None:
    """Stun a victim, unless he is already stunned for longer."""
    left = use.table.draft.get(victim.id, ROUNDS + "stunned")
    if not victim.out and (not victim.stunned or (isinstance(left, int) and left < rounds)):
        conditions.give(use.table, victim, "stunned", rounds=rounds, rule=rule or use.quality.rule)


def _poison(use: Use, hit: Struck) -> None:
    victim, rule = hit.victim, use.quality.rule
    if hit.damage and use.is_later:
        victim.toxin = max(victim.toxin, use.x())
        conditions.give(use.table, victim, "envenomed", rule=rule)
    elif hit.damage and _fails(use, victim, "t", use.term(-5 * hit.damage, victim)) is not None:
        suffer_toxin(use.table, victim, rule)


TOXIC = Quality(
    "toxic",
    "One whom it hurts tests Toughness at -5 for each point taken, or takes a d10 that nothing "
    "reduces. Later, with Toxic (X), the test is at -10X, as the victim's turn ends.",
    Effects(after_hit=_poison),
)


def _shock(use: Use, hit: Struck) -> None:
    table, victim = use.table, hit.victim
    if not hit.damage:
        return
    if not use.is_later:
        insulation = use.term(10 * hit.armour, victim, "10 for each armour point")
        if _fails(use, victim, "t", insulation) is not None:
            _stun(use, victim, ceil(hit.damage / table.options.shock_damage), SHOCK_LASTS)
    elif degrees := _fails(use, victim, "t", counted=True):
        victim.fatigue += 1
        table.resolve(use.quality.rule, "tired", victim)
        check_collapse(table, victim)
        _stun(use, victim, ceil(degrees / 2))


SHOCKING = Quality(
    "shocking",
    "One whom it hurts tests Toughness, at +10 for each armour point there, or is stunned. Later, "
    "the test is plain, and failure is a level of fatigue and a round for each two degrees.",
    Effects(after_hit=_shock),
)


def _strength(victim: Character) -> int:
    return percentile.bonus(victim.s) if victim.sb is None else victim.sb


def _concuss(use: Use, hit: Struck) -> None:
    victim, is_later = hit.victim, use.is_later
    penalty = use.term(-10 * (use.x() if is_later else use.degrees))
    if (degrees := _fails(use, victim, "t", penalty, counted=is_later)) is not None:
        _stun(use, victim, degrees if is_later else 1)
    if is_later and hit.damage and not victim.prone and hit.damage > _strength(victim):
        conditions.give(use.table, victim, "prone", rule=use.quality.rule)


CONCUSSIVE = Quality(
    "concussive",
    "One whom it hits tests Toughness at -10 for each degree, or is stunned for a round. Later, "
    "with Concussive (X), the test is at -10X, each degree of failure is a round, and damage "
    "above the victim's Strength Bonus leaves them prone.",
    Effects(after_hit=_concuss, counts_degrees=True),
)


def _ignite(use: Use, hit: Struck) -> None:
    table, victim = use.table, hit.victim
    is_at_risk = (hit.damage or use.is_later) and not conditions.find(victim, ON_FIRE)
    if is_at_risk and _fails(use, victim, "ag") is not None:
        hurts = str(table.options.fire_damage)
        conditions.give(table, victim, ON_FIRE, rule=BURNING, hurts=hurts, ignore=["armour"])


FLAME = Quality(
    "flame",
    "There is no roll to hit: those in the cone test Agility or are hit, and any who are hurt "
    "test it again or catch fire. Later, the cone is Spray, and any hit calls for that test.",
    Effects(is_cone=lambda use: not use.is_later, after_hit=_ignite),
)


def _ensnare(use: Use, hit: Struck) -> None:
    victim, rating = hit.victim, use.x() if use.is_later else 0
    if not victim.snared and _fails(use, victim, "ag", use.term(-10 * rating)) is not None:
        victim.snare = rating
        conditions.give(use.table, victim, "snared", rule=use.quality.rule)


SNARE = Quality(
    "snare",
    "One whom it hits tests Agility, or cannot move. Later, with Snare (X), it is at -10X.",
    Effects(after_hit=_ensnare),
)
