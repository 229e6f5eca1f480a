"""Reading `roll [FIGHTER] DICE [reason] [faces=...]`."""

import re
from collections.abc import Sequence
from contextlib import suppress

from combat_es.errors import Refused
from combat_es.kit.common import FACES
from combat_es.kit.dice import Expression, expression
from combat_es.language.answers import Nameable, answers
from combat_es.language.faces import as_faces
from combat_es.language.names import leading_fighter
from combat_es.language.words import Pair, Word, Words, joined
from combat_es.model.lines import Answer, RollLine
from combat_es.model.state import State


def roll_line(state: State, typed: Words) -> tuple[RollLine, list[Answer]]:
    """The line, with any words after the dice as its reason, and the faces that it gives."""
    if len(typed.words) < 2:
        raise Refused("roll needs dice.", "Write it like: roll Gertrude 2d10+3 faces=4,9")
    who, words = _roller(state, typed.words[1:])
    dice, reason = _dice_and_reason(words)
    has_d66 = any(part.notation == "d66" for part in dice.parts)
    line = RollLine(who, str(dice), has_d66, reason=reason)
    cast, keys = Nameable.of(state), {FACES.name: FACES}
    pairs = (Pair(pair.name, as_faces(line, pair.value)) for pair in typed.pairs)
    return line, [answer for pair in pairs for answer in answers(keys, cast, pair)]


def _dice(words: Sequence[Word]) -> Expression | None:
    with suppress(Refused):
        return expression(joined(words))
    return None


def _roller(state: State, words: Sequence[Word]) -> tuple[str | None, Sequence[Word]]:
    """Who rolls, if the line says, and the words after the name."""
    if len(words) == 1 or _dice(words):
        return None, words
    begins_with_dice = re.match(r"[+-]?\d*d[\d%]|\d*df\b", words[0].text, re.IGNORECASE)
    try:
        who, rest = leading_fighter(words[:-1], state.nameable)
    except Refused:
        if begins_with_dice:
            return None, words
        raise
    rest = [*rest, words[-1]]
    return (None, words) if begins_with_dice and not _dice(rest) else (who, rest)


def _dice_and_reason(words: Sequence[Word]) -> tuple[Expression, str]:
    if dice := _dice(words):
        return dice, ""
    # Dice run on for as long as an operator joins one word to the next.
    length = 1
    while length < len(words) and _runs_on(words[length - 1], words[length]):
        length += 1
    dice, reason = expression(joined(words[:length])), joined(words[length:])
    if re.fullmatch(r"[\d, ]+", reason) or _dice(words[length : length + 1]) or not dice.has_dice:
        raise Refused(
            f'"{joined(words)[:60]}" is not a dice expression.',
            "Join dice with +, and give what they show as faces=4,9.",
        )
    return dice, reason


def _runs_on(before: Word, word: Word) -> bool:
    joins = re.match(r"[-+*×–−!<>]|(k[hl]?|d[hl])\d*($|[-+*])", word.text, re.IGNORECASE)
    return not word.quoted and bool(joins or before.text.endswith(tuple("+-*×–−<>=")))
