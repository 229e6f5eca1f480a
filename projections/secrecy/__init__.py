"""A fight as the players may see it.

Every report is made from a `Chronicle`, so what is hidden is taken out of that, once, and no
renderer has to remember it. What is left is true: a hidden value is absent, and never stale.
"""

from projections.secrecy.censor import for_players, has_secrets, secrets_of
from projections.secrecy.revisions import revision_for_players
from projections.secrecy.secrets import Secrets

__all__ = ["Secrets", "for_players", "has_secrets", "revision_for_players", "secrets_of"]
