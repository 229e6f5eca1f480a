"""Whether what was typed at the prompt is a line, a command or a reply."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path
from typing import Literal

from combat_es import Chronicle
from combat_es.completion import arguments
from combat_es.language.words import KEYWORDS
from combat_es.spelling import candidates, folded, quote
from projections.wording import questions

Route = Literal["line", "command", "reply"]

_SURELY_A_COMMAND = re.compile(r"/\s*|combat\s+(?=[\w-])", re.IGNORECASE)
_LATER_COMMANDS = ("seat", "serve", "simulate")
"""The first release lacked these, and so took each as short for a fighter's name."""


def route(text: str, fight: Chronicle | None, commands: Collection[str]) -> tuple[Route, str]:
    """The route, and the text less any `/` or `combat` that marks it as a command."""
    words = [folded(word) for word in arguments(text)]
    first = words[0] if words and text[0] not in "\"'“" else ""
    if (marked := command_part(text)) is not None and not (fight and _is_fighter(fight, words)):
        return "command", marked
    if fight and fight.question and fight.question.kind != "field":
        is_other = first in (*KEYWORDS, *commands, "auto") or any(
            w in fight.book.actions for w in words
        )
        if not is_other or _answers(fight, words):
            return "reply", text
    if first in commands and not (fight and _is_declaration(fight, text, words)):
        return "command", text
    if fight and (line := _as_missing_field(fight, words)):
        return "line", line
    if fight and words in (["r"], ["back"], ["later"]):
        return "reply", text
    if fight and first and not _may_begin_a_line(fight, first):
        if first[0].isdigit():
            return "reply", text
        if _is_mistyped_command(fight, first, commands):
            return "command", text
    return "line", text


def command_part(text: str) -> str | None:
    """What follows `/` or `combat`, so that a hint can be typed as it stands."""
    mark = _SURELY_A_COMMAND.match(text)
    return text[mark.end() :] if mark else None


def _answers(fight: Chronicle, words: list[str]) -> bool:
    """Whether a word that could begin a line or a command is meant for the question."""
    if not words or words in (["roll"], ["help"], ["?"]) or words[0][:1].isdigit():
        return True
    assert fight.question
    choices = {choice: choice for choice in questions.choices(fight.state, fight.question)}
    if any(folded(choice) == words[0] for choice in choices):
        return True
    return bool(candidates(words[0], choices)) and words[0] in fight.book.actions


def _as_missing_field(fight: Chronicle, words: list[str]) -> str | None:
    """The `set` line that a bare value stands for, while an exchange waits for a field."""
    question = fight.question
    if not question or len(words) != 1 or not re.fullmatch(r"[^=]*\d[^=]*|yes|no", words[0]):
        return None
    return f"set {quote(fight.state.name(question.who))} {quote(question.key)}={quote(words[0])}"


def _may_begin_a_line(fight: Chronicle, word: str) -> bool:
    known = word in KEYWORDS or word in fight.book.actions
    return known or bool(candidates(word, fight.state.names))


def _is_mistyped_command(fight: Chronicle, word: str, commands: Collection[str]) -> bool:
    """Whether it is nearer to a command than to any word of the game, squads' names included."""
    texts = (v for fields in fight.state.fields.values() for v in fields.values())
    game = {*KEYWORDS, *fight.book.actions, *(folded(v) for v in texts if isinstance(v, str))}
    game |= {"start", "round"}  # A system that lacks them says what to type instead.
    nearest = get_close_matches(word, [*game, *commands], n=1, cutoff=0.7)
    return bool(nearest) and nearest[0] not in game


def _is_declaration(fight: Chronicle, text: str, words: list[str]) -> bool:
    """The game wins a word that it shares with a command, unless a file or an option follows."""
    if any(word.startswith("--") for word in words):
        return False
    if words[0] in fight.book.actions:
        return not any(_is_file(word) for word in arguments(text)[1:2])
    return _is_fighter(fight, words) or (words[0] in _LATER_COMMANDS and _is_action(fight, words))


def _is_action(fight: Chronicle, words: list[str]) -> bool:
    """Whether the words are a fighter's abbreviated name, and then what he does."""
    if len(words) < 2 or not candidates(words[0], fight.state.names):
        return False
    verbs = tuple(action.partition("-")[0] for action in fight.book.actions)
    return fight.book.name == "freeform" or words[1].startswith(verbs)


def _is_fighter(fight: Chronicle, words: list[str]) -> bool:
    """Whether the words begin with a whole name and go on."""
    typed = " ".join(words)
    return any(typed.startswith(f"{folded(name)} ") for name in fight.state.names.values())


def _is_file(word: str) -> bool:
    try:
        return Path(word).is_file() or ("=" not in word and bool(Path(word).suffix))
    except (OSError, ValueError):
        return False
