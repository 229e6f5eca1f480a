import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click

from cli import output, saving
from cli.audience import seen_by
from cli.place import Place, pass_place
from combat_es import Chronicle, Fight, Refused
from combat_es.errors import Damaged
from projections.export import Export, Format, format_named, format_names
from projections.story import Detail
from projections.text import printable

NOT_TEXT = (
    *(".doc", ".docx", ".odt", ".pages", ".rtf", ".pdf", ".epub"),
    *(".xls", ".xlsx", ".ods", ".ppt", ".pptx", ".png", ".jpg", ".jpeg", ".zip"),
)
"""The programs that open these would reject a text file."""


def _one_of(*words: str) -> click.Choice[str]:
    return click.Choice(words, case_sensitive=False)


@click.command()
@click.option(
    "-f",
    "--format",
    "name",
    type=_one_of(*format_names()),
    help="By default md, or what the name after -o suggests.",
)
@click.option(
    "-o",
    "--output",
    "file",
    metavar="FILE",
    default="-",
    shell_complete=click.Path().shell_complete,
    help="Write to this file.",
)
@click.option("--session", metavar="LABEL", help="Every fight of this game session.")
@click.option("--all", "everything", is_flag=True, help="Every fight in the log, archived or not.")
@click.option(
    "--detail",
    type=_one_of("story", "dice", "full"),
    default="story",
    help="With dice, add each roll and its purpose; with full, all the arithmetic too.",
)
@click.option(
    "--for",
    "audience",
    type=_one_of("referee", "players", "discord"),
    default="referee",
    help="With players, leave out secrets. With discord, also cut it into messages.",
)
@click.option("--json", "as_json", is_flag=True, help="Wrap the text in JSON, for other programs.")
@pass_place
def command(
    place: Place,
    name: str | None,
    file: str,
    session: str | None,
    everything: bool,
    detail: Detail,
    audience: str,
    as_json: bool,
) -> None:
    """Write the fight out as a story, a replay page or a backup.

    md, txt and bbcode are the story. html is one file that steps through the fight in any browser.
    script is lines for `combat run`, and jsonl is the whole record for `combat import`.

    \b
    Example:
      combat export --for players -o story.md
      combat export --session 2026-03-14 -o replay.html
      combat export --for discord --detail dice
      combat export --all -o backup.jsonl
    """
    _check_suffix(file)
    name = name or _suggested_by(file)
    chosen = format_named(name)
    _check_suits(name, chosen, audience)
    fights, title = _fights(place, session, everything)
    fights = _readable(fights)
    seer = "referee" if audience == "referee" else "players"
    export = Export([seen_by(seer, fight.chronicle) for fight in fights], fights, title, detail)
    pieces = chosen.pieces(export) if chosen.pieces and audience == "discord" else None
    chunks = chosen.write(export) if pieces is None else _with_cut_lines(pieces)
    if as_json:
        texts = pieces or [b"".join(chunks).decode()]
        chunks = _json({"format": name, "fights": [f.name for f in fights], "pieces": texts})
    if _is_terminal(file):
        chunks = _without_codes(chunks)
    if file == "-" and chosen.is_reflowed and sys.stdout.isatty() and not (pieces or as_json):
        output.say_all(b"".join(chunks).decode().splitlines(), hanging=0)
    elif file == "-":
        saving.to_standard_output(chunks)
    else:
        saving.to_file(file, chunks)
        output.say(f"Wrote {file}, in {name} format ({title or fights[0].name}).", error=True)
    for shortfall in chosen.shortfalls(export) if chosen.shortfalls else ():
        output.warn(shortfall)
    if seer == "referee" and not chosen.is_record:
        _warn_of_secrets(export.chronicles)


def _check_suffix(file: str) -> None:
    if (suffix := Path(file).suffix.lower()) in NOT_TEXT:
        raise Refused(
            f"combat cannot write {suffix} files.",
            "Name a .md, .txt or .html file. A word processor opens those, and a browser can "
            "print the page as a PDF.",
        )


def _suggested_by(file: str) -> str:
    suffix = Path(file).suffix.lower()
    return next((n for n in format_names() if suffix and suffix in format_named(n).suffixes), "md")


def _check_suits(name: str, chosen: Format, audience: str) -> None:
    if chosen.is_record and audience != "referee":
        raise Refused(
            f"A {name} export is the whole record, so it cannot leave secrets out.",
            f"Leave out --for {audience}, or share --format md or html.",
        )
    if audience == "discord" and not chosen.pieces:
        raise Refused(
            f"{name} cannot be cut into messages.",
            "Use --format md, or use --for players and attach the file.",
        )


def _fights(place: Place, session: str | None, everything: bool) -> tuple[list[Fight], str]:
    """The fights that were asked for, and what to call them together."""
    if session is not None and everything:
        raise click.UsageError("Give --session or --all, not both.")
    log = place.log()
    if session is not None:
        fights = log.session(session)
        return fights, f"Game session: {fights[0].listing.session}"
    if everything and (listings := log.fights()):
        return [Fight(log, listing.id) for listing in listings], "Every fight"
    return [place.fight()], ""


def _readable(fights: list[Fight]) -> list[Fight]:
    """A damaged fight gives what comes before the damage, and does not hold up the others."""
    readable, lost = [], []
    for fight in fights:
        try:
            if warning := fight.salvage():
                output.warn(warning)
            readable.append(fight)
        except Damaged as damage:
            lost.append((fight, damage))
    if not readable:
        raise lost[0][1]
    for fight, error in lost:
        output.warn(f'{error.message} "{fight.name}" is left out.')
    return readable


def _warn_of_secrets(fights: Sequence[Chronicle]) -> None:
    from projections.secrecy import has_secrets

    if any(map(has_secrets, fights)):
        output.warn("This shows secrets. For a version to share, add --for players.")


def _is_terminal(file: str) -> bool:
    """Whether the export goes to a screen. Any device, such as /dev/tty, is taken for one."""
    try:
        return sys.stdout.isatty() if file == "-" else Path(file).is_char_device()
    except OSError:
        return False


def _without_codes(chunks: Iterable[bytes]) -> list[bytes]:
    """A script or a backup keeps users' text exactly, and a terminal would act on its codes."""
    text = b"".join(chunks).decode()
    shown = "\n".join(map(printable, text.split("\n")))
    if shown != text:
        output.warn("Control characters are spelled out here. For an exact copy, use -o FILE.")
    return [shown.encode()]


def _with_cut_lines(pieces: list[str]) -> Iterator[bytes]:
    for number, piece in enumerate(pieces, 1):
        cut = f"\n----- message {number} of {len(pieces)} -----\n\n" if number > 1 else ""
        yield f"{cut}{piece}\n".encode()


def _json(data: object) -> Iterator[bytes]:
    import json

    yield f"{json.dumps(data, indent=2)}\n".encode()
