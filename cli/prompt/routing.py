"""Whether what was typed at the prompt is a line, a command or a reply."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Literal

from combat_es import Chronicle
from combat_es.language.unfinished import arguments
from combat_es.language.words import KEYWORDS
from combat_es.spelling import candidates, folded
from projections import working

Route = Literal["line", "command", "reply"]

_SURELY_A_COMMAND = re.compile(r"/\s*|combat\s+(?=[\w-])", re.IGNORECASE)


def route(text: str, fight: Chronicle | None, commands: Collection[str]) -> tuple[Route, str]:
    """The route, and the text less any `/` or `combat` that marks it as a command."""
    words = [folded(word) for word in arguments(text)]
    first = words[0] if words and text[0] not in "\"'“" else ""
    if (marked := command_part(text)) is not None and not (fight and _is_fighter(fight, words)):
        return "command", marked
    if fight and fight.question and fight.question.kind != "field":
        if _answers(fight, words):
            return "reply", text
        if first not in (*KEYWORDS, *commands) and fight.book.actions.keys().isdisjoint(words):
            return "reply", text
    if first in commands and not (fight and _is_declaration(fight, text, words)):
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
    choices = {choice: choice for choice in working.choices(fight.state, fight.question)}
    if any(folded(choice) == words[0] for choice in choices):
        return True
    return bool(candidates(words[0], choices)) and words[0] in fight.book.actions


def _is_declaration(fight: Chronicle, text: str, words: list[str]) -> bool:
    """The game wins a word that it shares with a command, unless a file or an option follows."""
    if any(word.startswith("--") for word in words):
        return False
    if words[0] in fight.book.actions:
        return not any(_is_file(word) for word in arguments(text)[1:2])
    return _is_fighter(fight, words)


def _is_fighter(fight: Chronicle, words: list[str]) -> bool:
    """Whether the words begin with a whole name and go on."""
    typed = " ".join(words)
    return any(typed.startswith(f"{folded(name)} ") for name in fight.state.names.values())


def _is_file(word: str) -> bool:
    try:
        return Path(word).is_file() or ("=" not in word and bool(Path(word).suffix))
    except (OSError, ValueError):
        return False
