from contextlib import suppress

import click

from cli import options, output
from cli.changes import takes_changes
from cli.place import Place, pass_place
from combat_es import Changes, Refused, Revision
from projections import comparison, sweep


@click.command()
@takes_changes
@options.audience
@options.as_json
@pass_place
def command(place: Place, changes: Changes, audience: str, as_json: bool) -> None:
    """See how the same dice would have gone with a change.

    Nothing is stored. A CHANGE of OPTION=VALUE holds for the whole fight, and STEP:KEY=VALUE alters
    a die, a choice or a field of an `add` step. Pick out one roll with 4:Kal.defend= or 4:hit.2=.
    `last` may stand for a step. With no change, it tries every other reading of the options that
    the fight has touched.

    \b
    Example:
      combat whatif riposte=margin-under-half
      combat whatif 8:defend=77
      combat whatif --replace 4 "Gertrude aim" --drop 5
    """
    fight = place.fight()
    revision = _seen_by(audience, fight.whatif(changes))
    if changes:
        if as_json:
            output.say_json(comparison.data(revision))
        else:
            output.say_all(comparison.lines(revision))
        return

    from combat_es.api.option_sweep import other_readings

    tried = []
    for each in other_readings(fight):
        # A reading that players may not see is passed over.
        with suppress(Refused):
            tried.append(_seen_by(audience, each))
    if as_json:
        output.say_json(comparison.data(revision) | {"tried": list(map(comparison.data, tried))})
        return
    output.say_all(sweep.lines(tried))
    for warning in comparison.warnings(revision):
        output.warn(warning)


def _seen_by(audience: str, revision: Revision) -> Revision:
    if audience == "referee":
        return revision
    from projections.secrecy import revision_for_players

    return revision_for_players(revision)
