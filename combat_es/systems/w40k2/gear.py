"""The weapons, armour and fields that `gear=` takes."""

from combat_es.kit import Gear


def _weapon(s: int, save: int, damage: str = "1", more: str = "") -> str:
    return f"weapon-s={s} weapon-save={save} weapon-damage={damage} {more}"


def _close(s: int, save: int, damage: str = "1", more: str = "") -> Gear:
    return Gear(_weapon(s, save, damage, f"qualities=one-handed {more}"))


def _pistol(s: int, save: int, to_hit: str = "") -> Gear:
    shooting = f"weapon-range=8/16 weapon-to-hit={to_hit}" if to_hit else ""
    return Gear(_weapon(s, save, "1", f"qualities=pistol {shooting}"))


def _gun(range: str, to_hit: str, s: int, save: int, damage: str = "1", more: str = "") -> str:
    return _weapon(s, save, damage, f"weapon-range={range} weapon-to-hit={to_hit} {more}")


GEAR = {
    "sword": Gear("qualities=one-handed parries+=1"),
    "axe": Gear("qualities=one-handed"),
    "chainsword": _close(4, -1, more="parries+=1"),
    "power sword": _close(5, -3, more="parries+=1"),
    "power axe": _close(5, -2),
    "two-handed power axe": Gear(_weapon(6, -3)),
    "power maul": _close(5, -3),
    "power fist": _close(8, -5),
    "chainfist": _close(10, -6, "d4"),
    "lightning claw": _close(8, -5, "d3", "parries+=1"),
    "lightning claws": _close(8, -5, "d3", "parries+=2 two-weapons=yes"),
    "thunder hammer": Gear("weapon-save=-5 weapon-damage=d6 qualities=one-handed,always-wounds"),
    "crozius": _close(5, -3, "d3"),
    "hunting lance": Gear(_weapon(6, -2, more="qualities=lance")),
    "laspistol": _pistol(3, 0, "+2/-1"),
    "autopistol": _pistol(3, 0),
    "stub gun": _pistol(3, 0),
    "bolt pistol": _pistol(4, -1, "+2/0"),
    "shuriken pistol": _pistol(4, -2),
    "hand flamer": _pistol(4, -2),
    "plasma pistol": _pistol(6, -1),
    "lasgun": Gear(_gun("12/24", "+1/0", 3, -1)),
    "boltgun": Gear(_gun("12/24", "+1/0", 4, -1), aliases=("bolter",)),
    "storm bolter": Gear(_gun("12/24", "+1/0", 4, -1, more="sustained=1")),
    "shuriken catapult": Gear(_gun("12/24", "+1/0", 4, -2, more="sustained=1")),
    "plasma gun": Gear(_gun("6/24", "+1/0", 7, -2, more="sustained=1")),
    "meltagun": Gear(_gun("6/12", "+1/0", 8, -4, "d6")),
    "heavy bolter": Gear(_gun("20/40", "0/0", 5, -2, "d4", "sustained=2 encumbered=yes")),
    "lascannon": Gear(_gun("20/60", "0/0", 9, -6, "2d6", "encumbered=yes")),
    "flak armour": Gear("save=6+ blast-save=5+", aliases=("flak",)),
    "mesh armour": Gear("save=5+", aliases=("mesh",)),
    "carapace armour": Gear("save=4+", aliases=("carapace",)),
    "power armour": Gear("save=3+"),
    "refractor field": Gear("field=5+", aliases=("refractor",)),
    "conversion field": Gear("field=4+"),
    "displacer field": Gear("field=3+", aliases=("displacer",)),
}
