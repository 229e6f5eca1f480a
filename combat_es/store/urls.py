"""Keeping the passwords in database URLs out of messages."""

import re

_SECRETS = (
    (re.compile(r"(://[^\s:/]*:).*@", re.DOTALL), r"\1***@"),
    (re.compile(r"(password\s*=\s*)[^\s&]+", re.IGNORECASE), r"\1***"),
)


def without_passwords(message: str) -> str:
    """For a message that may repeat a URL that was typed in the wrong place."""
    for secret, mask in _SECRETS:
        message = secret.sub(mask, message)
    return message
