"""What is said when a fight has been started."""

from cli import output
from combat_es import Fight
from projections import phrasing
from projections.text import Line, dim, strong


def announce(fight: Fight) -> None:
    chronicle = fight.chronicle
    book, options = chronicle.book, chronicle.state.options
    own = {name: v for name, v in options.items() if v != book.options[name].readings[0]}
    lines: list[Line] = [
        [
            "Started ",
            strong(fight.name),
            f" under {book.name}, in game session {fight.listing.session}.",
        ]
    ]
    if own:
        lines.append(f"Options: {phrasing.pairs(own)}")
    if kept := chronicle.state.names:
        lines.append(f"Kept: {', '.join(kept.values())}")
    output.say_all([*lines, *unadopted_precedents(fight)])


def unadopted_precedents(fight: Fight) -> list[Line]:
    options = fight.chronicle.state.options
    latest = {
        name: precedent
        for precedent in fight.log.precedents(fight.listing.rules)
        for name in precedent.options
        if not precedent.is_secret
    }
    lines: list[Line] = []
    for name, precedent in latest.items():
        if name in options and options[name] != precedent.options[name]:
            ruled = phrasing.pairs({name: precedent.options[name]})
            reason = precedent.ruling.line.reason
            origin = f'from "{precedent.fight.listing.name}"' + (f": {reason}" if reason else "")
            lines.append(f"Precedent not in force: {ruled}, {origin}")
    hint = dim("Record it as a `ruling` here, or start fights with precedents=yes.")
    return [*lines, hint] if lines else []
