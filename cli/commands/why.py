import click

from cli import options, output
from cli.context import LogContext, pass_log_context
from combat_es.spelling import candidates
from projections.json import why as as_data
from projections.terminal import field_history
from projections.terminal import why as as_text


@click.command()
@click.argument("words", metavar="[STEP [RULE]... | FIGHTER [FIELD]]", nargs=-1)
@options.audience
@options.as_json
@pass_log_context
def command(context: LogContext, words: tuple[str, ...], audience: str, as_json: bool) -> None:
    """Explain how a step, or a fighter's field, came out as it did.

    For a step, by default the latest exchange, it gives every die and sum with its rule, and the
    options that bore on it, ready for `whatif`; name rules to see just those. For a fighter's field
    it lists every step that changed it.

    \b
    Example:
      combat why 4
      combat why 4 parry
      combat why Gertrude wounds
    """
    view = context.view(audience)
    if not words or words[0].isdigit() or words[0].lower() == "last":
        why = view.why(words[0] if words else None, words[1:])
        output.report(why, as_text.lines, as_data.data, as_json)
        return
    has_field = len(words) > 1 and not candidates(" ".join(words), view.seen.state.nameable)
    fighter, field = (words[:-1], words[-1]) if has_field else (words, None)
    history = view.fighter_history(" ".join(fighter), field)
    output.report(history, field_history.lines, as_data.fighter, as_json)
