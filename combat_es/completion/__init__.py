"""What may be typed next in a line or a reply, for a prompt, a shell or a browser."""

from combat_es.completion.suggestions import KEYWORDS, Suggester
from combat_es.completion.vocabulary import Suggestion, names, opening, option_pairs, systems, words
from combat_es.language.unfinished import Unfinished, arguments, unfinished

__all__ = [
    "KEYWORDS",
    "Suggester",
    "Suggestion",
    "Unfinished",
    "arguments",
    "names",
    "opening",
    "option_pairs",
    "systems",
    "unfinished",
    "words",
]
