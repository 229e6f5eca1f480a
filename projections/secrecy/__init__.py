"""What a viewer may see of a fight. Whatever is not allowed here is hidden.

Every report is made from a `Seen` chronicle, which only this package builds, so no renderer has to
remember secrets. What is shown is true: a hidden value is absent, and never stale.
"""

from combat_es.model.chronicle import Chronicle
from projections.secrecy.seen import Seen, SeenRevision, for_referee, has_secrets

__all__ = ["Seen", "SeenRevision", "for_players", "for_referee", "has_secrets"]


def for_players(fight: Chronicle, own: frozenset[str] = frozenset()) -> Seen:
    """The fight as the players see it; with `own`, as the player with those fighters' ids does."""
    from projections.secrecy.censor import Censor

    return Censor(fight.book, own).seen(fight)
