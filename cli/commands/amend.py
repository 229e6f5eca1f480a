import click

from cli import options, output
from cli.changes import takes_changes
from cli.exchange import read_reply, what_next
from cli.place import Place, pass_place
from combat_es import Changes, Fight, Refused, Revision
from projections import comparison, working
from projections.text import Span


@click.command()
@takes_changes
@click.option("--reason", default="", help="Why, for the audit.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first. Needed without a terminal.")
@options.if_digest
@options.as_json
@pass_place
def command(
    place: Place, changes: Changes, reason: str, yes: bool, if_digest: str | None, as_json: bool
) -> None:
    """Correct an earlier step.

    It previews the change as `whatif` does, and asks before storing it. Later steps keep their
    numbers, dice and choices. At a terminal it asks for any dice that are newly needed. The
    original stays in the audit, and one `undo` takes the amendment back.

    \b
    Example:
      combat amend 4:hit=27 --reason "misread the tens"
      combat amend 2:armour=2 --yes
    """
    if not changes:
        raise click.UsageError("Give a change, such as 4:hit=27 or --drop 5.")
    fight = place.fight_to_write()
    fight.check_digest(if_digest)
    can_ask = output.is_interactive() and not as_json
    revision = fight.whatif(changes)
    if can_ask:
        revision = _with_new_dice(fight, revision)
    if not as_json:
        output.say(*comparison.lines(revision, with_stop=False), "")
    # Where there is nothing to store, `Fight.amend` says why.
    if revision.alters_record and not revision.stopped and not yes:
        if not can_ask:
            raise Refused("Nothing was amended: there is no terminal to ask at.", "Add --yes.")
        if not click.confirm("Make this the record?"):
            raise Refused("Nothing was amended.")
    fight.amend(revision, reason=reason)
    if as_json:
        output.say_json(comparison.data(revision) | {"digest": fight.digest})
    else:
        undo = "undo" if place.is_lent else "combat undo"
        output.say(f"Amended. `{undo}` takes it back.", *what_next(fight.chronicle))


def _with_new_dice(fight: Fight, revision: Revision) -> Revision:
    """Ask for each die or choice that stops the replay, until none does or the reply is `later`."""
    earlier: list[Revision] = []
    while (stop := revision.stopped) and (question := stop.question) and question.kind != "field":
        asked = working.asked(revision.after.book, comparison.state_at_stop(revision), question)
        output.say(Span(f"Step {stop.step} now needs more: {asked}", "warn"))
        try:
            reply = read_reply(question).strip()
        except EOFError:
            break
        if reply.lower() == "later":
            break
        if reply.lower() == "back":
            revision = earlier.pop() if earlier else revision
        elif reply:
            try:
                supplied = _supplied(fight, revision, stop.step, reply)
            except Refused as refusal:
                output.refuse(refusal)
            else:
                earlier.append(revision)
                revision = supplied
    return revision


def _supplied(fight: Fight, revision: Revision, step: int, reply: str) -> Revision:
    supplied = fight.whatif(revision.changes.supplying(step, reply))
    if (stop := supplied.stopped) and stop.step == step and not stop.question:
        raise Refused(stop.reason)
    return supplied
