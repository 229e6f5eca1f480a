import click

from cli import options, output, printing
from cli.context import LogContext, pass_log_context
from combat_es.language.words import from_shell
from projections.text import dim
from projections.wording.phrases import pairs


@click.command()
@click.argument("name")
@click.argument("settings", metavar="[KEY=VALUE]...", nargs=-1)
@options.if_digest
@options.audience
@options.as_json
@pass_log_context
def command(
    context: LogContext,
    name: str,
    settings: tuple[str, ...],
    if_digest: str | None,
    audience: str,
    as_json: bool,
) -> None:
    """Start a fight, and the log if there is none.

    It takes rules=, any option of that system, dice=typed|auto, seed=, session= and
    precedents=yes. With from= it takes an earlier fight's rules and options, and with keep= a side
    as it ended. --if-digest is checked against that fight, or else the current one.

    \b
    Example:
      combat new "The toll bridge" rules=freeform
      combat new "The inn yard" from="The toll bridge" keep=party
    """
    log = context.log_view(audience, create=if_digest is None)
    line = from_shell(["fight", name, *settings])
    opening = log.start(line, if_digest=if_digest, current=context.fight_name)
    printing.started(opening, as_json=as_json)
    if not as_json and opening.automation_off:
        output.say(
            dim(
                f"To have more of the rules applied for you: ruling {pairs(opening.automation_off)}"
            )
        )
    if not (as_json or context.is_at_prompt):
        output.say(dim("Next: combat record add NAME side=SIDE ..., or combat play"))
