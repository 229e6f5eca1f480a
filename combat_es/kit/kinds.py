"""Kinds of value: how each is typed, how it is stored, and what a rule gets when it reads one."""

import re
from abc import ABC, abstractmethod
from typing import Generic, TypeVar, cast

from combat_es import limits
from combat_es.errors import Refused, listed
from combat_es.kit.dice import Expression, expression
from combat_es.model.data import Value
from combat_es.spelling import folded, one_of

T = TypeVar("T")

_MINUS = str.maketrans("−–", "--")


class Kind(ABC, Generic[T]):
    accepts: str
    """What may be typed, in words that finish "It takes ..."."""

    suggestions: tuple[str, ...] = ()

    @abstractmethod
    def parse(self, text: str) -> Value:
        """The value to store. Raises ValueError or Refused for text that is not of this kind."""

    def load(self, stored: Value) -> T:
        return cast(T, stored)

    def store(self, value: T) -> Value:
        return cast(Value, value)

    def implied(self, text: str) -> dict[str, str]:
        """Other fields that the text also gives, as they would be typed."""
        return {}

    def read(self, name: str, text: str) -> Value:
        """`parse`, with a refusal that names what was being set."""
        try:
            return self.parse(text)
        except ValueError:
            raise Refused(f'{name} cannot be "{text[:60]}".', f"It takes {self.accepts}.") from None
        except Refused as refusal:
            raise refusal.at(name) from None


def _check_size(digits: str) -> None:
    if abs(int(digits)) > limits.NUMBER:
        raise Refused(f"{digits[:60]} is too large: the limit is {limits.NUMBER:,} either way.")


class Number(Kind[int]):
    def __init__(self, least: int = -limits.NUMBER, most: int = limits.NUMBER) -> None:
        self.least, self.most = least, most
        self.accepts = "a whole number"
        if most < limits.NUMBER:
            self.accepts += f" from {least} to {most}"
        elif least > -limits.NUMBER:
            self.accepts += f", {least} or more"

    def parse(self, text: str) -> int:
        match = re.fullmatch(r"([+-]?[0-9]{1,99})(?:\.0+)? ?%?", folded(text).translate(_MINUS))
        if match and self.most >= limits.NUMBER:
            _check_size(match[1])
        if not match or not self.least <= int(match[1]) <= self.most:
            raise ValueError(text)
        return int(match[1])


class Flag(Kind[bool]):
    accepts = "yes or no"
    suggestions = ("yes", "no")

    def parse(self, text: str) -> bool:
        if (word := folded(text)) not in ("yes", "y", "true", "no", "n", "false"):
            raise ValueError(text)
        return word in ("yes", "y", "true")


class Text(Kind[str]):
    accepts = "any text"

    def parse(self, text: str) -> str:
        return text.strip()


class Name(Kind[str]):
    accepts = f"a name of up to {limits.NAME_CHARACTERS} characters"

    def parse(self, text: str) -> str:
        if not 0 < len(name := " ".join(text.split())) <= limits.NAME_CHARACTERS:
            raise ValueError(text)
        return name


class FighterName(Name):
    """Typed as a name; stored, and read by rules, as that fighter's id."""

    accepts = "a fighter"


class OneOf(Kind[str]):
    def __init__(self, *words: str) -> None:
        self.suggestions = words
        self.accepts = listed(words)

    def parse(self, text: str) -> str:
        if (word := folded(text).replace(" ", "-")) not in self.suggestions:
            raise ValueError(text)
        return word


class SomeOf(Kind[frozenset[str]]):
    def __init__(self, *words: str) -> None:
        self.suggestions = words
        self.accepts = f"any of {listed(words, 'and')}, with commas between, or none"

    def parse(self, text: str) -> str:
        typed = [folded(word).replace(" ", "-") for word in re.split("[,;]", text)]
        known = [one_of(word, self.suggestions, "value") for word in typed if word not in NOTHING]
        return ",".join(dict.fromkeys(known))

    def load(self, stored: Value) -> frozenset[str]:
        return frozenset(str(stored).split(",")) - {""}

    def store(self, value: frozenset[str]) -> str:
        return ",".join(sorted(value))


class DiceExpression(Kind[Expression]):
    accepts = "dice, such as d6 or 2d10+3"

    def parse(self, text: str) -> Value:
        return self.store(expression(text))

    def load(self, stored: Value) -> Expression:
        return expression(str(stored))

    def store(self, value: Expression) -> Value:
        return str(value) if value.has_dice else value.bonus


class Anything(Kind[Value]):
    """A number or a flag where it looks like one, and text otherwise, as is too large a number."""

    accepts = "a number, yes or no, or any text"

    def parse(self, text: str) -> Value:
        if re.fullmatch(r"[+-]?[0-9]{1,10}", text) and abs(int(text)) <= limits.NUMBER:
            return int(text)
        return {"yes": True, "no": False}.get(folded(text), text)


NOTHING = ("", "none")

NUMBER = Number()
COUNT = Number(0)
FLAG = Flag()
TEXT = Text()
NAME = Name()
FIGHTER = FighterName()
DICE = DiceExpression()
ANYTHING = Anything()
