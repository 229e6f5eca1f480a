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


def plainly(text):
    """With one wording for a loss of health, of the several that a story may pick."""
    return text.replace("was hurt for", "lost")


def since(game, *lines):
    """All that the story says of some more lines."""
    before = len(game.fight.chronicle.steps)
    game(*lines)
    return plainly(" ".join(filter(None, passages(game)[before:])))
