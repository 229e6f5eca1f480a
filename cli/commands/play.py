import click

from cli.context import LogContext, pass_log_context


@click.command()
@pass_log_context
@click.pass_context
def command(ctx: click.Context, context: LogContext) -> None:
    """Run a fight from a prompt.

    It takes any line and any command, completes them with Tab, and asks for each die. The name of
    the fighter who is due may be left out. With no fight yet, it helps to set one up.

    \b
    Example:
      combat play
      combat play --fight "The cellar"
    """
    from cli.prompt import play

    ctx.exit(play(ctx.find_root(), context))
