from contextlib import suppress

import click

from cli import options, output
from cli.context import LogContext, pass_log_context
from combat_es import Fight, Refused
from combat_es.errors import NoFight
from combat_web.links import seat_link
from projections.json import seats as as_data
from projections.seats import SeatRole, Seats
from projections.text import TextLine, columns, dim, strong
from projections.wording.seats import part


@click.command()
@click.argument("name", required=False)
@click.argument("who", nargs=-1)
@click.option("--referee", is_flag=True, help="A seat that sees and does everything.")
@click.option("--watch", is_flag=True, help="A seat that only watches.")
@click.option("--revoke", is_flag=True, help="End the seat. Its link stops working at once.")
@options.as_json
@pass_log_context
def command(
    context: LogContext,
    name: str | None,
    who: tuple[str, ...],
    referee: bool,
    watch: bool,
    revoke: bool,
    as_json: bool,
) -> None:
    """Make or end a seat at the live table, or list the seats.

    WHO is a fighter, a list or a side. A seat follows its fighters from fight to fight, and
    through any change of name. Its private link is printed once. Making a seat again ends the old
    link.

    \b
    Example:
      combat seat Jo Gertrude
      combat seat Television --watch
      combat seat Jo --revoke
    """
    if bool(who) + referee + watch + revoke != (name is not None):
        raise click.UsageError("Give a NAME, and one of WHO, --referee, --watch and --revoke.")
    seats = Seats(context.log(create=name is not None and not revoke))
    if name is None:
        fight = None
        with suppress(NoFight):
            fight = context.fight()
        _list(seats, fight, as_json)
    elif revoke:
        seats.revoke(name)
        ended = as_data.SeatRevokedData(seat=name, revoked=True)
        output.report(ended, lambda _: [f"{name} no longer has a seat."], dict, as_json)
    else:
        fighters = seats.fighters_named(" ".join(who), context.fight_name) if who else []
        if who and not fighters:
            raise Refused("That names no fighter.")
        role: SeatRole = "referee" if referee else "watcher" if watch else "player"
        _make(seats, name, role, fighters, context.fight_name, as_json)


def _list(seats: Seats, fight: Fight | None, as_json: bool) -> None:
    if as_json:
        output.say_json(as_data.seats(seats.all(fight)))
        return
    rows: list[list[TextLine]] = [[strong(seat.name), part(seat)] for seat in seats.all(fight)]
    rows += [[strong(each.name), "is waiting to be let in"] for each in seats.requests()]
    output.say_all(columns(rows) or ["There are no seats. Make one with `combat seat NAME WHO`."])


def _make(
    seats: Seats, name: str, role: SeatRole, fighters: list[str], fight: str | None, as_json: bool
) -> None:
    had_seat = seats.named(name)
    seat, token = seats.make(name, role, fighters, fight)
    link = seat_link(seats.url, token)
    if as_json:
        output.say_json(as_data.made(seat, token, link))
        return
    output.say([strong(seat.name), f" {part(seat)}. This link is private, and is shown only once:"])
    click.echo(f"  {link}")
    notes = ["The earlier link no longer works."] if had_seat else []
    output.say_all(map(dim, [*notes, "It works while `combat serve` is running."]))
