"""Shorthand for the words of a fight that is in memory."""

from projections.export import Export, format_named
from projections.story.telling import tell


def passages(game):
    return [passage.text for passage in tell(game.fight.chronicle).passages]


def last_told(game):
    return passages(game)[-1]


def exported(fight, name, detail="story"):
    chunks = format_named(name).write(Export([fight.chronicle], [fight], detail=detail))
    return b"".join(chunks).decode()
