import click

from cli import options, printing
from cli.context import LogContext, pass_log_context
from combat_es import Refused
from combat_es.language.words import KEYWORDS, from_shell, split
from combat_es.spelling import candidates
from projections import View


# A word such as -5, -= or "-10 to hit" is part of the line, so there can be no short option.
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("words", metavar="LINE...", nargs=-1, required=True)
@options.wait
@options.if_digest
@options.audience
@options.as_json
@pass_log_context
def command(
    context: LogContext,
    words: tuple[str, ...],
    wait: bool,
    if_digest: str | None,
    audience: str,
    as_json: bool,
) -> None:
    """Record one line, and print what follows from it.

    At a terminal it asks for any dice and choices that the line leaves out. `combat rules` lists
    the actions and their keys. With --for players it asks nothing, and prints what may be posted.

    \b
    Example:
      combat record add Gertrude side=party ws=38 s=31 t=33 ag=37 w=12
      combat record Gertrude attack Roadwarden hit=31 damage=7
      combat record 'note "The lantern goes out."'
    """
    line = _line(words)
    keyword = split(line).keyword
    if keyword == "fight":
        opening = context.log_view(audience).start(
            line, if_digest=if_digest, current=context.fight_name
        )
        printing.started(opening, as_json=as_json)
        return
    view = context.view(audience, to_write=keyword != "expect")
    ask = options.may_ask(wait=wait, as_json=as_json, audience=audience)
    try:
        result = view.record(line, if_digest=if_digest, ask=ask)
    except Refused as refusal:
        if _is_command(keyword, view):
            refusal.hint = f"{keyword} is a command: leave out `record`."
        raise
    printing.recorded(context, view, result, ask=ask, as_json=as_json)


def _line(words: tuple[str, ...]) -> str:
    if "-h" in words:
        click.echo(click.get_current_context().get_help())
        raise click.exceptions.Exit
    if flags := [word for word in words if word[:2] == "--" and word[2:3].isalpha()]:
        raise click.NoSuchOption(flags[0])
    if not split(line := from_shell(words)).text:
        raise Refused("There is nothing to record in that line.")
    return line


def _is_command(word: str, view: View) -> bool:
    """Whether a line's first word is a command, and nothing that a line may start with."""
    root = click.get_current_context().find_root()
    commands = root.command.list_commands(root) if isinstance(root.command, click.Group) else []
    if word not in commands or word in KEYWORDS:
        return False
    return word not in view.seen.book.actions and not candidates(word, view.seen.state.nameable)
