"""The links that open a seat. Making one needs none of the server's libraries."""

from urllib.parse import urlsplit

from combat_es import Refused
from combat_es.api.seats import invitation_of

PORT = 8123
USUAL_URL = f"http://127.0.0.1:{PORT}"


def seat_link(url: str, token: str) -> str:
    """The token is in the fragment, which a browser never sends, so no proxy can log it."""
    return f"{url or USUAL_URL}/enter#{token}"


def invitation_link(url: str, referees_token: str) -> str:
    """Where players ask for a seat."""
    return f"{url}/join/{invitation_of(referees_token)}"


def origin_of(typed: str) -> str:
    """A public address as a browser names it: `https://table.example.org`."""
    try:
        parts = urlsplit(typed.strip())
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        name = ""
    if not name or parts.scheme not in ("http", "https") or parts.path.strip("/") or parts.username:
        raise Refused(
            "--url takes the address that players will open, with nothing after the host and port.",
            "Write it like https://table.example.org",
        )
    is_usual = port in (None, 443 if parts.scheme == "https" else 80)
    return (
        f"{parts.scheme}://{f'[{name}]' if ':' in name else name}{'' if is_usual else f':{port}'}"
    )
