import click

from cli import exchange, options, output
from cli.audience import seen_by
from cli.opening import announce, start
from cli.place import Place, pass_place
from combat_es import Fight, Refused
from combat_es.language.words import KEYWORDS, from_shell, split
from combat_es.spelling import candidates


# A word such as -5, -= or "-10 to hit" is part of the line, so there can be no short option.
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("words", metavar="LINE...", nargs=-1, required=True)
@options.wait
@options.if_digest
@options.audience
@options.as_json
@pass_place
def command(
    place: Place,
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
    if "-h" in words:
        click.echo(click.get_current_context().get_help())
        return
    if flags := [word for word in words if word[:2] == "--" and word[2:3].isalpha()]:
        raise click.NoSuchOption(flags[0])
    line = from_shell(words)
    typed = split(line)
    if not typed.text:
        raise Refused("There is nothing to record in that line.")
    ask = options.may_ask(wait=wait, as_json=as_json, audience=audience)
    if typed.keyword == "fight":
        fight, step = start(place, line, if_digest, create=False), None
    else:
        fight = place.fight() if typed.keyword == "expect" else place.fight_to_write()
        try:
            step = fight.record(line, if_digest=if_digest, ask=ask)
        except Refused as refusal:
            if _is_command(typed.keyword, fight):
                refusal.hint = f"{typed.keyword} is a command: leave out `record`."
            raise
    if step:
        exchange.report(fight, step, ask=ask, as_json=as_json, audience=audience)
    elif as_json:
        output.say_json(seen_by(audience, fight.chronicle).summary())
    elif typed.keyword == "fight":
        announce(fight, audience)
    else:
        output.say("As expected.")


def _is_command(word: str, fight: Fight) -> bool:
    """Whether a line's first word is a command, and nothing that a line may start with."""
    root = click.get_current_context().find_root()
    commands = root.command.list_commands(root) if isinstance(root.command, click.Group) else []
    if word not in commands or word in KEYWORDS:
        return False
    chronicle = fight.chronicle
    return word not in chronicle.book.actions and not candidates(word, chronicle.state.nameable)
