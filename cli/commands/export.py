import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import click

from cli import output
from cli.context import LogContext, pass_log_context
from cli.progress import progress
from cli.runs import takes_runs
from combat_es import Refused, Runs
from projections.export import format_named, format_names, saving
from projections.story import Detail
from projections.text import printable
from projections.views.log import Exported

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
@click.option("--after", metavar="STEP", help="Only the story since this step, for a game by post.")
@click.option(
    "--detail",
    type=_one_of("highlights", "story", "dice", "full"),
    default="story",
    help="highlights is the short story. dice adds each roll, and full all the arithmetic too.",
)
@click.option(
    "--for",
    "audience",
    metavar="referee|players|discord|FIGHTER",
    default="referee",
    help="With players or a fighter, leave out secrets. With discord, also cut it into messages.",
)
@click.option(
    "--chances",
    is_flag=True,
    help="Simulate from each round, to name the turning point and, in html, chart the chances.",
)
@takes_runs(needs="--chances")
@click.option("--json", "as_json", is_flag=True, help="Wrap the text in JSON, for other programs.")
@pass_log_context
def command(
    context: LogContext,
    name: str | None,
    file: str,
    session: str | None,
    everything: bool,
    after: str | None,
    detail: Detail,
    audience: str,
    chances: bool,
    runs: Runs,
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
      combat export --for players --after 12
      combat export --all -o backup.jsonl
    """
    if session is not None and everything:
        raise click.UsageError("Give --session or --all, not both.")
    if after is not None and (session is not None or everything):
        raise click.UsageError("--after is for one fight, so it cannot go with --session or --all.")
    _check_suffix(file)
    name, as_messages = name or _suggested_by(file), audience.lower() == "discord"
    audience = "players" if as_messages else audience
    if session is not None or everything:
        export = partial(context.log_view(audience).export, session=session)
    else:
        export = partial(context.view(audience).export, after=after)
    with progress("Working out the chances") as update:
        played = runs if chances else None
        made = export(name, detail=detail, as_messages=as_messages, chances=played, progress=update)
    output.warn(*made.warnings)
    _write(made, file, as_json)
    if made.shows_secrets:
        output.warn("This shows secrets. For a version to share, add --for players.")


def _write(made: Exported, file: str, as_json: bool) -> None:
    chunks = [_as_json(made)] if as_json else made.chunks
    chunks = _without_codes(chunks) if _is_terminal(file) else chunks
    may_wrap = format_named(made.format).is_reflowed and not (made.messages or as_json)
    if file != "-":
        saving.to_file(file, chunks)
        output.say(f"Wrote {file}, in {made.format} format ({made.title}).", error=True)
    elif may_wrap and sys.stdout.isatty():
        output.say_all(b"".join(chunks).decode().splitlines(), hanging=0)
    else:
        saving.to_standard_output(chunks)


def _as_json(made: Exported) -> bytes:
    import json

    from projections.json.log import exported

    return f"{json.dumps(exported(made), indent=2)}\n".encode()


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
