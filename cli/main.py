"""Finds the one command that was asked for, and turns refusals into messages."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

from cli import commands, output
from cli.context import LogContext
from combat_es import Refused

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

INTERRUPTED = 130


def _modules() -> dict[str, str]:
    """The module of each command. One whose name is a Python keyword ends in `_`."""
    # Importing pathlib or pkgutil would take longer than recording a line.
    files = os.listdir(commands.__path__[0])  # noqa: PTH208
    stems = (file[:-3] for file in files if file.endswith(".py") and file[0].isalpha())
    return {stem.removesuffix("_"): stem for stem in stems}


def _log_options(*, hidden: bool) -> list[click.Parameter]:
    """`--log` and `--fight`. Each command takes them too, so they may come after its name."""

    def remember(ctx: click.Context, option: click.Parameter, value: str | None) -> None:
        if value:
            ctx.ensure_object(LogContext).choose(str(option.name), value)

    def complete(
        ctx: click.Context, option: click.Parameter, partial: str
    ) -> "list[CompletionItem]":
        from cli.completing import logs_and_fights

        return logs_and_fights(ctx, str(option.name), partial)

    def option(flag: str, name: str, metavar: str, help: str) -> click.Option:
        return click.Option(
            [f"--{flag}", name],
            metavar=metavar,
            help=help,
            hidden=hidden,
            envvar=None if hidden else f"COMBAT_{flag.upper()}",
            show_envvar=True,
            expose_value=False,
            callback=remember,
            shell_complete=complete,
        )

    return [
        option("log", "location", "PATH_OR_URL", "The log; by default combat.db in this folder."),
        option("fight", "fight_name", "NAME", "The fight; by default the one started last."),
    ]


class Combat(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.lower()
        if name not in self.commands and name in self.list_commands(ctx):
            command: click.Command = import_module(f"cli.commands.{_modules()[name]}").command
            command.params += _log_options(hidden=True)
            # Click would cut the summary short, where it could wrap it.
            command.short_help = command.get_short_help_str(limit=200)
            self.add_command(command, name)
        if ctx.resilient_parsing and name in self.commands:
            from cli.completing import attach

            attach(name, self.commands[name])
        return self.commands.get(name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if (
            not ctx.resilient_parsing
            and not args[0].startswith("-")
            and not self.get_command(ctx, args[0])
        ):
            ctx.fail(f"No such command {args[0]!r}. {self._guess(ctx, args[0].lower())}")
        return super().resolve_command(ctx, args)

    def _guess(self, ctx: click.Context, typed: str) -> str:
        from difflib import get_close_matches

        from cli.commands.show import OTHER_NAMES
        from combat_es.language.words import KEYWORDS

        if typed == "help":
            return "Did you mean --help?"
        if typed in OTHER_NAMES:
            return "Did you mean show?"
        nearest = get_close_matches(typed, self.list_commands(ctx), n=1, cutoff=0.75)
        if nearest and typed not in KEYWORDS:
            return f"Did you mean {nearest[0]}?"
        return "To record a line, put `record` before it."

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refused as refusal:
            output.refuse(refusal)
            ctx.exit(1)
        except (KeyboardInterrupt, click.Abort):
            # Click would exit with 1, which promises that nothing was stored.
            output.say("", error=True)
            raise SystemExit(INTERRUPTED) from None
        except click.UsageError as error:
            from projections.terminal.refusal import without_passwords

            # A log's URL may have been typed where something else belongs.
            if (safe := without_passwords(error.format_message())) != error.format_message():
                raise click.UsageError(safe, error.ctx) from None
            raise


@click.group(
    cls=Combat,
    params=_log_options(hidden=False),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="combat-es", prog_name="combat")
@click.pass_context
def combat(ctx: click.Context) -> None:
    """Keep the record of a tabletop fight: replay it, rewind it and tell its story.

    \b
    Example:
      combat demo        a short tour
      combat play        run a fight from a prompt
    """
    ctx.ensure_object(LogContext)
