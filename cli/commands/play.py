import click

from cli.place import Place, pass_place


@click.command()
@pass_place
@click.pass_context
def command(ctx: click.Context, place: Place) -> None:
    """Run a fight from a prompt.

    It takes any line and any command, completes them with Tab, and asks for each die. The name of
    the fighter who is due may be left out. With no fight yet, it helps to set one up.

    \b
    Example:
      combat play
      combat play --fight "The cellar"
    """
    from cli.prompt import play

    ctx.exit(play(ctx.find_root(), place))
