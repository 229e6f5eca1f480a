"""What odds shown to the players must not rest on: fighters, by id, and options, by name."""

from combat_es.model.chronicle import Chronicle
from combat_es.model.state import OPTIONS
from projections.secrecy import Secrets, secrets_of


def secrets_in(fight: Chronicle) -> set[str]:
    """Those that are secret now."""
    return _names(secrets_of(fight))


def secrets_ever_in(fight: Chronicle) -> set[str]:
    """Those that were secret at any step."""
    secrets, ever = Secrets(fight.book), set()
    for step in fight.steps:
        secrets.apply(step)
        ever |= _names(secrets)
    return ever


def _names(secrets: Secrets) -> set[str]:
    return secrets.profiles | {name if who == OPTIONS else who for who, name in secrets.concealed}
