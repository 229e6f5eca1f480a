import click


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
@click.option("--line", hidden=True, help="For the script: the command line up to the cursor.")
@click.option("--replaced", hidden=True, default="", help="For bash: the end that it will replace.")
@click.pass_context
def command(ctx: click.Context, shell: str, line: str | None, replaced: str) -> None:
    """Set up Tab completion in a shell.

    It prints a script that completes commands, fighters, actions and keys. Put the line for your
    shell in ~/.bashrc, ~/.zshrc or ~/.config/fish/config.fish.

    \b
    Example:
      eval "$(combat completion bash)"
      eval "$(combat completion zsh)"
      combat completion fish | source
    """
    from cli import shells

    if line is None:
        # As bytes, so that Windows leaves the line ends alone.
        click.echo(shells.script(shell).encode(), nl=False)
        return
    for reply in shells.replies(ctx.find_root().command, shell, line, replaced):
        click.echo(reply)
