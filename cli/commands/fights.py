import click

from cli import options, output
from cli.place import Place, pass_place
from combat_es.model.catalogue import Listed
from projections.text import Line, columns, dim, strong


@click.command()
@click.argument("name", required=False)
@click.option("--rename", metavar="NAME", help="Give the fight a new name.")
@click.option("--session", metavar="LABEL", help="Move the fight to this game session.")
@click.option("--archive/--unarchive", default=None, help="Put the fight away, or bring it back.")
@click.option("--all", "everything", is_flag=True, help="List archived fights too.")
@options.if_digest
@options.audience
@options.as_json
@pass_place
def command(
    place: Place,
    name: str | None,
    rename: str | None,
    session: str | None,
    archive: bool | None,
    everything: bool,
    if_digest: str | None,
    audience: str,
    as_json: bool,
) -> None:
    """List the log's fights, or rename, relabel or archive one.

    A change is to the fight NAME, or to the current one, which the list marks with >.

    \b
    Example:
      combat fights
      combat fights "The cellar" --rename "The wine cellar" --session "Evening 3"
      combat fights "The wine cellar" --archive
    """
    log = place.log()
    if (rename, session, archive) != (None, None, None):
        place.fight_name = name or place.fight_name
        fight = place.fight_to_write()
        fight.check_digest(if_digest)
        shown = [log.relist(fight.id, name=rename, session=session, archived=archive)]
    elif name:
        shown = [log.listing(name)]
    else:
        shown = [each for each in log.fights() if everything or not each.archived]
    latest = next((each for each in reversed(log.fights()) if not each.archived), None)
    if as_json:
        output.say_json({"fights": [_data(each) for each in shown]})
    elif shown:
        header: list[Line] = [" ", dim("fight"), dim("rules"), dim("game session"), ""]
        output.say_all(columns([header, *(_row(each, each == latest) for each in shown)]))
    else:
        output.say(
            "There are no fights to list. `combat new` starts one; --all lists the archived."
        )


def _row(fight: Listed, is_current: bool) -> list[Line]:
    archived = dim("archived" if fight.archived else "")
    return [strong(">" if is_current else ""), fight.name, fight.rules, fight.session, archived]


def _data(fight: Listed) -> dict[str, object]:
    return {
        "fight": fight.name,
        "id": str(fight.id),
        "rules": fight.rules,
        "session": fight.session,
        "archived": fight.archived,
    }
