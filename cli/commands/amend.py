import click

from cli import options, output, printing
from cli.changes import takes_changes, with_new_dice
from cli.context import LogContext, pass_log_context
from combat_es import Changes, Refused
from projections.json import comparison as as_data
from projections.terminal import comparison as as_text


@click.command()
@takes_changes
@click.option("--reason", default="", help="Why, for the audit.")
@click.option(
    "--carry", is_flag=True, help="Also mend the later fights that kept a changed fighter."
)
@click.option("--yes", "-y", is_flag=True, help="Do not ask first. Needed without a terminal.")
@options.if_digest
@options.as_json
@pass_log_context
def command(
    context: LogContext,
    changes: Changes,
    reason: str,
    carry: bool,
    yes: bool,
    if_digest: str | None,
    as_json: bool,
) -> None:
    """Correct an earlier step.

    It previews the change as `whatif` does, and asks before storing it. Later steps keep their
    numbers, dice and choices. At a terminal it asks for any dice that are newly needed. The
    original stays in the audit, and one `undo` takes the amendment back. With --carry and no
    change, it mends the later fights that an earlier amendment left stale.

    \b
    Example:
      combat amend 4:hit=27 --reason "misread the tens"
      combat amend 2:armour=2 --carry --yes
    """
    if not (changes or carry):
        raise click.UsageError("Give a change, such as 4:hit=27 or --drop 5.")
    view = context.view(to_write=True)
    view.fight.check_digest(if_digest)
    can_ask = output.is_interactive() and not as_json
    preview = view.preview_amendment(changes)
    preview = with_new_dice(view, preview) if can_ask else preview
    if not as_json:
        output.say_all(as_text.preview(preview))
    # Where there is nothing to store, `amend` says why.
    if preview.can_be_stored and not yes:
        if not can_ask:
            raise Refused("Nothing was amended: there is no terminal to ask at.", "Add --yes.")
        if not click.confirm("Make this the record?"):
            output.say("Nothing was amended.")
            raise click.exceptions.Exit(1)
    made = view.amend(preview, reason=reason, carry=carry)
    command = "" if context.is_at_prompt else "combat "
    output.report(made, lambda made: as_text.amendment(made, command), as_data.amendment, as_json)
    output.say_all([] if as_json else printing.how_to_go_on(context, made.board, with_status=True))
