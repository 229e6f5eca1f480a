"""The 40 critical effects in words, for `combat rules`. `critical_table` applies them."""

from combat_es.kit import Rule

_ARMOUR = "the armour there loses a point, or with none it is effect 2"
_KNOCKED_DOWN = "prone, and reeling (-30 to tests) for a round"
_STAGGERED, _DAZED = "staggered (a half action only) for a round", "dazed (no action) for a round"
_HAMPERED, _STUNNED = "hampered (-10 WS) until treated", "stunned for d10 rounds"
_USELESS = "drops any weapon in that hand, and the arm is useless until treated"
_DYING = "helpless, bleeding and marked sudden-death"


def _effects(part: str, *effects: str) -> Rule:
    numbered = " ".join(f"{number}: {effect}." for number, effect in enumerate(effects, 1))
    return Rule(
        f"critical-{part}", f"Critical effects to the {part}. {numbered} 9, 10: dead.", "base"
    )


ARM = _effects(
    "arm",
    "drops any weapon in that hand",
    "the arm is numb for a round",
    _USELESS,
    _ARMOUR,
    "as 3",
    "as 3, and the arm is ruined; bleeding and marked sudden-death",
    "as 3, and the hand is at risk; bleeding and marked sudden-death",
    "as 3, and the forearm is at risk; bleeding and marked sudden-death",
)
LEG = _effects(
    "leg",
    _STAGGERED,
    "limping (Movement 1, no dodge and -20 Agility) for a round",
    "lame, which is the same until treated",
    _ARMOUR,
    _KNOCKED_DOWN,
    _DYING,
    "as 6, and the foot is at risk",
    "as 6, and the lower leg is at risk",
)
BODY = _effects(
    "body",
    "winded (-20 to tests) for a round",
    _DAZED,
    _HAMPERED,
    _ARMOUR,
    _KNOCKED_DOWN,
    _STUNNED,
    _DYING,
    "prone, helpless, dazed and marked sudden-death, and the use of the legs is at risk",
)
HEAD = _effects(
    "head",
    _STAGGERED,
    _DAZED,
    _HAMPERED,
    _ARMOUR,
    _KNOCKED_DOWN,
    _STUNNED,
    "unconscious and helpless for d10 minutes, and marked sudden-death",
    f"prone, {_DYING}, and an eye is at risk",
)
