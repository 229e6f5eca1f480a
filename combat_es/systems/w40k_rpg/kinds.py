"""The kinds of value in a weapon's profile, typed as the books print them."""

import re

from combat_es.kit import Kind, Number, OneOf, Value
from combat_es.kit.kinds import DiceExpression
from combat_es.kit.turns import FULL, HALF
from combat_es.spelling import folded

MODES = ("single", "semi", "full")


class RateOfFire(Kind[dict[str, int]]):
    """A rate of fire, such as S/3/10. It loads as the most hits for each mode that the gun has."""

    accepts = "single, semi and full, such as S/3/10, S/3/- or -/-/6"

    def parse(self, text: str) -> Value:
        compact = re.sub("[–—−]", "-", text.upper().replace(" ", ""))
        parts = (*compact.split("/"), "-", "-")[: max(len(MODES), compact.count("/") + 1)]
        rate = "/".join(parts)
        if rate == "-/-/-" or not re.fullmatch(r"[S-](/([1-9][0-9]?|-)){2}", rate):
            raise ValueError(text)
        return rate

    def load(self, stored: Value) -> dict[str, int]:
        shots = str(stored).replace("S", "1").split("/")
        return {mode: int(most) for mode, most in zip(MODES, shots, strict=True) if most != "-"}


class Metres(Number):
    """A distance in metres, with or without the unit: 100 or 100m."""

    def parse(self, text: str) -> int:
        return super().parse(re.sub(r"(?i)(?<=\d)\s*m\s*$", "", text))


class Damage(DiceExpression):
    """Damage dice. A letter after them, as in 1d10+3E, gives the field `type_field`."""

    _LETTER = r"(?i)(?:(?<=\d)\s*|(?<=b)\s+)([eirx])\s*$"

    def __init__(self, type_field: str) -> None:
        super().__init__()
        self._type_field = type_field

    def parse(self, text: str) -> Value:
        return super().parse(re.sub(self._LETTER, "", text))

    def implied(self, text: str) -> dict[str, str]:
        letter = re.search(self._LETTER, text)
        return {self._type_field: letter[1]} if letter else {}


class Mode(OneOf):
    """A mode of fire, also as the books name it: semi-auto, full auto, single shot."""

    def parse(self, text: str) -> str:
        return super().parse(re.sub(r"(?i)[ -]?(auto|shot)\s*$", "", text))


class DamageType(OneOf):
    """A type of damage, by its name or by the letter that the books use."""

    def __init__(self) -> None:
        super().__init__("energy", "explosive", "impact", "rending")

    def parse(self, text: str) -> str:
        lettered = dict(zip("exir", self.suggestions, strict=True))
        return super().parse(lettered.get(folded(text), text))


class ReloadTime(Kind[int]):
    """The time that a reload takes, such as half, full or 2 full. It loads as half actions."""

    accepts = "half, full, or a number of full actions such as 2full"
    suggestions = ("half", "full", "2full")

    def parse(self, text: str) -> str:
        match = re.fullmatch(r"half|(?:1|([2-9]|[1-9][0-9]))?[ -]?full", folded(text))
        if not match:
            raise ValueError(text)
        return "half" if match[0] == "half" else f"{match[1] or ''}full"

    def load(self, stored: Value) -> int:
        return HALF if stored == "half" else FULL * int(str(stored).removesuffix("full") or 1)
