"""Being pinned by fire, and getting over it."""

from combat_es.kit import Key, Rule, Term, percentile, stage
from combat_es.systems.w40k_rpg.checks import to_pass
from combat_es.systems.w40k_rpg.fighter import Character, Rpg
from combat_es.systems.w40k_rpg.places import engaged_with

PINNED = Rule(
    "pinning",
    "Fire pins one who fails a Willpower test. The pinned have one half action, and shoot at -20.",
    "base",
)
STAYS_PUT = Rule("pinned-in-place", "The pinned take no action that changes their ranges.")
RECOVERY = Rule(
    "unpinning",
    "The pinned test Willpower as their turn ends, at +30 if not shot at since the last. "
    "Being engaged ends pinning at once.",
    "base",
)

PINNING = Key("pinning", "Willpower against pinning", sides=100)


@stage
def risk_pinning(table: Rpg, fighter: Character, modifier: Term | None) -> None:
    fighter.shot_at = True
    if fighter.out or fighter.pinned or engaged_with(table, fighter):
        table.resolve(PINNED)
        return
    needed = to_pass("to press on", fighter, PINNED.term("WP", fighter.wp, fighter), modifier)
    fighter.pinned = not percentile.passes(table, fighter, PINNING, needed)
    table.resolve(PINNED, "pinned" if fighter.pinned else "steady", fighter)


def try_to_recover(table: Rpg, fighter: Character) -> None:
    """Test a pinned fighter for recovery, as their turn ends."""
    outcome = ""
    if fighter.pinned:
        lull = RECOVERY.when(not fighter.shot_at, "not shot at", 30)
        needed = to_pass("to recover", fighter, RECOVERY.term("WP", fighter.wp, fighter), lull)
        fighter.pinned = not percentile.passes(table, fighter, PINNING, needed)
        outcome = "failed" if fighter.pinned else "recovered"
    fighter.shot_at = False
    table.resolve(RECOVERY, outcome, fighter)


def free_the_engaged(table: Rpg) -> None:
    for fighter in table.standing:
        if fighter.pinned and engaged_with(table, fighter):
            fighter.pinned = False
            table.resolve(RECOVERY, "engaged", fighter)
