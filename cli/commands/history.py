import click

from cli import options, output
from cli.audience import seen_by
from cli.place import Place, pass_place
from combat_es import Refused
from projections import history, plain_data
from projections.rerolls import rerolls


@click.command()
@click.option("--all", "audit", is_flag=True, help="The audit: all that was stored, in order.")
@options.audience
@options.as_json
@pass_place
def command(place: Place, audit: bool, audience: str, as_json: bool) -> None:
    """List the steps, one a line.

    With --all it is the audit: every write as it happened, marking steps that no longer stand and
    dice that were thrown twice.

    \b
    Example:
      combat history
      combat history --all
    """
    fight = seen_by(audience, place.fight().chronicle)
    if audit and audience == "players":
        raise Refused("The audit is the referee's: it may hold secrets.", "Leave out --all.")
    if not as_json:
        output.say_all(history.audit(fight) if audit else history.timeline(fight))
    elif audit:
        again = [reroll.data() for reroll in rerolls(fight)]
        output.say_json(
            {"fight": fight.listing.name, "audit": history.audit_data(fight), "rolled_again": again}
        )
    else:
        steps = [plain_data.step_data(fight.book, state, step) for step, state in fight.walk()]
        output.say_json({"fight": fight.listing.name, "steps": steps})
