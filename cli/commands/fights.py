import click

from cli import options, output
from cli.context import LogContext, pass_log_context
from projections.json import log as as_data
from projections.terminal import log as as_text


@click.command()
@click.argument("name", required=False)
@click.option("--rename", metavar="NAME", help="Give the fight a new name.")
@click.option("--session", metavar="LABEL", help="Move the fight to this game session.")
@click.option("--archive/--unarchive", default=None, help="Put the fight away, or bring it back.")
@click.option("--all", "everything", is_flag=True, help="List archived fights too.")
@options.if_digest
@options.audience
@options.as_json
@pass_log_context
def command(
    context: LogContext,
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
    if (rename, session, archive) != (None, None, None):
        context.fight_name = name or context.fight_name
        fight = context.fight(to_write=True)
        fight.check_digest(if_digest)
        name = str(
            context.log().relist(fight.id, name=rename, session=session, archived=archive).id
        )
    shown = context.log_view(audience).fights(name, with_archived=everything)
    output.report(shown, as_text.fights, as_data.fights, as_json)
