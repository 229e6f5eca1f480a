"""Which log and which fight a command is about, and who will read what it prints."""

from contextlib import suppress

import click

from combat_es import PLAYERS, REFEREE, Actor, Fight, Log, LogError, Refused, open_log
from combat_es.spelling import exact, find
from projections import LogView, View

AUDIENCES = {"referee": REFEREE, "players": PLAYERS}
FIGHTER_PREFIX = "fighter:"


class LogContext:
    """A command's log and fight. The log is opened when needed, and closed with the command."""

    def __init__(self) -> None:
        self.location = "combat.db"
        self.fight_name: str | None = None
        self._log: Log | None = None
        self._prompt: LogContext | None = None
        self._prompts_fight: Fight | None = None

    def inside_prompt(self, fight: Fight | None) -> "LogContext":
        """The context of a command typed in `play`: the same open log, and the fight as seen."""
        inner = LogContext()
        inner.location, inner.fight_name = self.location, str(fight.id) if fight else None
        inner._prompt, inner._prompts_fight = self, fight
        return inner

    @property
    def is_at_prompt(self) -> bool:
        """Whether the command was typed in `play`, where hints for the shell would mislead."""
        return self._prompt is not None

    def choose(self, what: str, value: str) -> None:
        """Set `location` or `fight_name`."""
        is_prompts_fight = self._prompts_fight and self.fight_name == str(self._prompts_fight.id)
        if what == "location" and value != self.location and is_prompts_fight:
            self.fight_name = None
        setattr(self, what, value)

    def log(self, *, create: bool = False) -> Log:
        if self._prompt and self._prompt.location == self.location:
            return self._prompt.log(create=create)
        if self._log is None:
            self._log = open_log(self.location, create=create)
            if command := click.get_current_context(silent=True):
                command.call_on_close(self.close)
        return self._log

    def fight(self, *, to_write: bool = False) -> Fight:
        log, seen = self.log(), self._prompts_fight
        if to_write:
            log.check_named(self.fight_name)
        if seen and seen.log is log and log.listing(self.fight_name).id == seen.id:
            return seen
        return log.fight(self.fight_name)

    def view(self, audience: str = "referee", *, to_write: bool = False) -> View:
        """The fight for `--for`. Whoever reads it, its writes are the referee's."""
        fight = self.fight(to_write=to_write)
        viewer = _audience(audience) or _player(audience, fight)
        return View(fight, viewer, actor=REFEREE)

    def log_view(self, audience: str = "referee", *, create: bool = False) -> LogView:
        """The log for `--for`. A fighter who is not in the current fight may be in another."""
        log, viewer = self.log(create=create), _audience(audience)
        if viewer is None:
            viewer = Actor.player([audience.removeprefix(FIGHTER_PREFIX)])
            with suppress(Refused, click.BadParameter):
                viewer = _player(audience, self.fight())
        return LogView(log, viewer, actor=REFEREE)

    def close(self) -> None:
        if self._log:
            self._log.close()
        self._log = None


pass_log_context = click.make_pass_decorator(LogContext, ensure=True)


def _audience(typed: str) -> Actor | None:
    """Whom a reserved word of `--for` means. None for any other word, which names a fighter."""
    if typed.lower() == "discord":
        message = "discord is only for `export`. Give players, or fighter:discord for a fighter."
        raise click.BadParameter(message, param_hint="--for")
    return AUDIENCES.get(typed.lower())


def _player(audience: str, fight: Fight) -> Actor:
    """The player of one fighter. Only a name that the players know may be cut short."""
    typed, names = audience.removeprefix(FIGHTER_PREFIX), fight.peek().state.nameable
    try:
        who = exact(typed, names) or find(
            typed, View(fight, PLAYERS).seen.state.nameable, "fighter"
        )
    except LogError:
        raise
    except Refused as refusal:
        message = f"Give referee, players or a fighter. {refusal.message}"
        raise click.BadParameter(message, param_hint="--for") from None
    return Actor.player([names[who]])
