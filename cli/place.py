"""Which log and which fight a command is about."""

from typing import TYPE_CHECKING

import click

from combat_es import Fight, Log, open_log

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem as Item


class Place:
    """The log is opened when first needed, and closed when the command that opened it ends."""

    def __init__(self) -> None:
        self.location = "combat.db"
        self.fight_name: str | None = None
        self._log: Log | None = None
        self._lender: Place | None = None
        self._lent_fight: Fight | None = None

    def lend(self, fight: Fight | None) -> "Place":
        """A place for a command typed inside `play`: the same open log, and the fight as seen."""
        lent = Place()
        lent.location, lent.fight_name = self.location, str(fight.id) if fight else None
        lent._lender, lent._lent_fight = self, fight
        return lent

    @property
    def is_lent(self) -> bool:
        return self._lender is not None

    def choose(self, what: str, value: str) -> None:
        """Set `location` or `fight_name`."""
        is_lent_fight = self._lent_fight and self.fight_name == str(self._lent_fight.id)
        if what == "location" and value != self.location and is_lent_fight:
            self.fight_name = None
        setattr(self, what, value)

    def log(self, *, create: bool = False) -> Log:
        if self._lender and self._lender.location == self.location:
            return self._lender.log(create=create)
        if self._log is None:
            self._log = open_log(self.location, create=create)
            if context := click.get_current_context(silent=True):
                context.call_on_close(self.close)
        return self._log

    def fight(self) -> Fight:
        log, lent = self.log(), self._lent_fight
        if lent and lent.log is log and log.listing(self.fight_name).id == lent.id:
            return lent
        return log.fight(self.fight_name)

    def fight_to_write(self) -> Fight:
        self.log().check_named(self.fight_name)
        return self.fight()

    def close(self) -> None:
        if self._log:
            self._log.close()
        self._log = None


pass_place = click.make_pass_decorator(Place, ensure=True)


def at_prompt() -> bool:
    """Whether the command was typed inside `play`, where hints for the shell would mislead."""
    context = click.get_current_context(silent=True)
    place = context.find_object(Place) if context else None
    return bool(place and place.is_lent)


def place_options(*, hidden: bool) -> list[click.Parameter]:
    """`--log` and `--fight`. Each command takes them too, so they may come after its name."""

    def remember(ctx: click.Context, option: click.Parameter, value: str | None) -> None:
        if value:
            ctx.ensure_object(Place).choose(str(option.name), value)

    def complete(ctx: click.Context, option: click.Parameter, partial: str) -> "list[Item]":
        from cli.completing import places

        return places(ctx, str(option.name), partial)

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
