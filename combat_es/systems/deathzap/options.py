"""The options of Deathzap: the rules on which tables differ."""

from combat_es.kit import OneOf, Option, Options
from combat_es.spelling import folded


class Version(OneOf):
    """The two versions of the rules, which also go by "new" and "old"."""

    def parse(self, text: str) -> str:
        return super().parse({"new": "unit", "old": "figure"}.get(folded(text), text))


class DeathzapOptions(Options):
    melee = Option(
        Version("unit", "figure"),
        "unit is the new rules, which pool a unit's lost lives; figure is the old, which do not",
    )
    draw = Option(
        OneOf("hold", "attacker", "defender"),
        "Who retreats under the new rules when the losses are equal",
    )
    book = Option(
        OneOf("core", "full"),
        "It makes no difference here, as every die is always asked for",
        housekeeping=True,
    )
