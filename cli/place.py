"""Which log and which fight a command is about."""

import click

from combat_es import Fight, Log, open_log


class Place:
    """The log is opened when first needed, and closed when the command that opened it ends."""

    def __init__(self) -> None:
        self.location = "combat.db"
        self.fight_name: str | None = None
        self._log: Log | None = None

    def log(self, *, create: bool = False) -> Log:
        if self._log is None:
            self._log = open_log(self.location, create=create)
            click.get_current_context().call_on_close(self.close)
        return self._log

    def fight(self) -> Fight:
        return self.log().fight(self.fight_name)

    def fight_to_write(self) -> Fight:
        self.log().check_named(self.fight_name)
        return self.fight()

    def close(self) -> None:
        if self._log:
            self._log.close()
        self._log = None


pass_place = click.make_pass_decorator(Place, ensure=True)


def place_options(*, hidden: bool) -> list[click.Parameter]:
    """`--log` and `--fight`. Each command takes them too, so they may come after its name."""

    def remember(ctx: click.Context, option: click.Parameter, value: str | None) -> None:
        if value:
            setattr(ctx.ensure_object(Place), str(option.name), value)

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
        )

    return [
        option("log", "location", "PATH_OR_URL", "The log; by default combat.db in this folder."),
        option("fight", "fight_name", "NAME", "The fight; by default the one started last."),
    ]
