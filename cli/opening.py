"""Starting a fight, and what is said about it."""

from collections.abc import Iterator

from cli import output
from cli.audience import seen_by
from cli.place import Place
from combat_es import Chronicle, Fight
from projections import phrasing
from projections.text import Line, Span, dim, strong


def start(place: Place, line: str, if_digest: str | None, *, create: bool) -> Fight:
    """The digest is that of the fight which `from=` names, or else of the current one."""
    if if_digest is None:
        return place.log(create=create).start(line)
    from combat_es.language import parser
    from combat_es.language.words import split

    log, earlier = place.log(), parser.opening(split(line)).earlier

    def attempt() -> Fight:
        log.fight(earlier or place.fight_name).check_digest(if_digest)
        return log.start(line)

    return log.retrying(attempt)


def announce(fight: Fight, audience: str = "referee") -> None:
    seen = seen_by(audience, fight.chronicle)
    where = f" under {seen.book.name}, in game session {fight.listing.session}."
    output.say(["Started ", strong(fight.name), where])
    output.say(*_options(seen), *_kept(seen), *unadopted_precedents(fight, audience))


def _options(fight: Chronicle) -> Iterator[Line]:
    book, options = fight.book, fight.state.options
    own = {name: v for name, v in options.items() if v != book.options[name].readings[0]}
    is_inherited = "seed" in own and f"{own['seed']}" not in fight.steps[0].text
    if is_inherited:
        del own["seed"]
    if own:
        yield f"Options: {phrasing.pairs(own)}"
    if is_inherited:
        yield "Its seed is made from the earlier fight's, so the dice will not repeat."


def _kept(fight: Chronicle) -> Iterator[Line]:
    state = fight.state
    standing = [name for who, name in state.names.items() if not state.get(who, "out")]
    fallen = [name for who, name in state.names.items() if state.get(who, "out")]
    if standing:
        yield f"Kept: {', '.join(standing)}"
    if fallen:
        yield Span(f"Kept, but still out: {', '.join(fallen)}", "warn")
        yield dim("Record `set NAME out=no` to bring one back, or `remove NAME`.")


def unadopted_precedents(fight: Fight, audience: str = "referee") -> list[Line]:
    options = seen_by(audience, fight.chronicle).state.options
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
