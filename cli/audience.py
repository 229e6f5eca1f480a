"""What `--for` lets a report see."""

from combat_es import Chronicle


def seen_by(audience: str, fight: Chronicle) -> Chronicle:
    if audience == "referee":
        return fight
    from projections.secrecy import for_players

    return for_players(fight)
