"""A shot. The ranges and aiming of the rulebook are not here: the referee gives them as mod=."""

from combat_es.kit import FLAG, Act, Action, Argument, Number, Phrase, Rule, Sum
from combat_es.systems.inquisitor import sums
from combat_es.systems.inquisitor.blows import HIT
from combat_es.systems.inquisitor.checks import nearest, read_test
from combat_es.systems.inquisitor.fighter import Character, Inquisitor
from combat_es.systems.inquisitor.injury import DAMAGE, LOCATION, SHOCK, injure
from combat_es.systems.inquisitor.knockback import FOOTING, KNOCKBACK
from combat_es.systems.inquisitor.minor_actions import take_action
from combat_es.systems.inquisitor.modifiers import UNARMED, check_in_hand

GUNS = Rule(
    "shot-modifiers", "Semi-automatic fire is -10 for each shot, and a rested weapon +10.", "base"
)
SHOT_DAMAGE = Rule(
    "shot-damage",
    "Each shot is rolled for by itself, and injures as a blow does, with no strength bonus and "
    "nothing added for location. It knocks back only under book=full, or if knockback= is typed.",
    "reading",
)

SHOTS = Argument("shots", Number(1, 20), "How many shots of semi-automatic fire", 1)
RESTED = Argument("rested", FLAG, "The weapon is rested on something", False, referee=True)

KEYS = (HIT, LOCATION, DAMAGE, SHOCK, KNOCKBACK, FOOTING)

PHRASES = {
    "shoot": Phrase(
        "{who} shoots at {whom}",
        (
            "{who} fired on {whom}",
            "{who} took a shot at {whom}",
            "{who} levelled {their} {with} at {whom}",
        ),
        when={
            "shots>=2": ("{who} fired {shots:shot} at {whom}", "{who} sent a burst at {whom}"),
            "again": ("{who} fired on {whom} again", "{who} kept shooting at {whom}"),
        },
    ),
    "shoot.hit": Phrase("{who} hits"),
    "shoot.miss": Phrase(
        "{who} misses",
        ("{who} missed", "the shot went wide"),
        narrow=("{who} missed by a hair",),
        wide=("the shot went nowhere near",),
        contrary=True,
        when={"repeat": (), "has:shoot.hit": (), "times>=2": ("every shot went wide",)},
    ),
}


@Action(
    "shoot",
    "A test on BS, with no defence. Give range, aiming and cover as mod=.",
    "unchecked",
    cost="one action",
    targets="one",
    keys=KEYS,
    arguments=(SHOTS, RESTED),
)
def shoot(table: Inquisitor, act: Act[Character]) -> None:
    who, target, shots = act.who, act.target, act[SHOTS]
    check_in_hand(act)
    if not who.armed:
        raise UNARMED.refuses(f"{who} has no weapon in hand.", f"`{who.typed} pick-up` first.")
    needed = table.gather(
        sums.TO_HIT,
        who,
        target,
        shoot.rule.term("BS", who.bs, who),
        GUNS.when(shots > 1, "semi-automatic", -10 * shots),
        GUNS.when(act[RESTED], "rested", 10),
        act.mod,
        tags=("shot",),
    )
    take_action(table, act, "weapon")
    table.fold(_fire, range(1, shots + 1), None, who, target, needed)


def _fire(
    table: Inquisitor, _: None, number: int, who: Character, target: Character, needed: Sum
) -> None:
    if target.out:
        return
    critical_on = nearest(needed.total, table.options.critical_part)
    with table.scope(f"shot {number}" if number > 1 else ""):
        is_hit, is_critical = read_test(
            table, who, HIT, needed, lambda passed, roll: (passed, passed and roll <= critical_on)
        )
        table.resolve(shoot.rule, "hit" if is_hit else "miss", who, target)
        if is_hit:
            injure(table, who, target, "shot", is_critical)
