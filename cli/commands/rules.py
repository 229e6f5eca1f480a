import shutil
from functools import partial
from pathlib import Path

import click

from cli import options, output
from cli.context import LogContext, pass_log_context
from projections.json import rules as as_data
from projections.reference.lookup import CurrentRules, installed_systems, look_up
from projections.terminal import rules as as_text

NARROWEST, WIDEST = 60, 100


@click.command()
@click.argument("system", required=False)
@click.argument("topic", required=False)
@click.option("--systems", "list_systems", is_flag=True, help="List the installed rule systems.")
@options.audience
@options.as_json
@pass_log_context
def command(
    context: LogContext,
    system: str | None,
    topic: str | None,
    list_systems: bool,
    audience: str,
    as_json: bool,
) -> None:
    """List a rule system's actions, fields, keys, options and rules.

    With no SYSTEM it is the current fight's, with the options as they now stand. With no fight
    either, the installed systems are listed.

    TOPIC is actions, arguments, keys, fields, sums, traits, options, rules, fighters (the
    ready-made ones), unchecked, or any word to look for.

    \b
    Example:
      combat rules
      combat rules options
      combat rules wfrp2 parry
      combat rules --systems
    """
    found = None if list_systems else look_up(system, topic, lambda: _current(context, audience))
    if found is None:
        output.report(installed_systems(), as_text.systems, as_data.systems, as_json)
        return
    if found.is_stored:
        output.warn(
            f"{found.subject.book.name} cannot be loaded, so these are the rules as stored."
        )
    width = max(NARROWEST, min(shutil.get_terminal_size().columns, WIDEST))
    output.report(found, partial(as_text.lines, width=width), as_data.data, as_json)


def _current(context: LogContext, audience: str) -> CurrentRules | None:
    has_log = "://" in context.location or Path(context.location).expanduser().exists()
    if context.fight_name or (has_log and context.log_view().fights().current):
        return context.view(audience).current_rules()
    return None
