from typing import TYPE_CHECKING

import click
import msgspec

from cli import options, output
from cli.context import LogContext, pass_log_context
from projections.text import Span, dim, strong

if TYPE_CHECKING:
    from combat_web.server import Opened


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="By default 8123. 0 picks a free one.",
)
@click.option("--lan", is_flag=True, help="Let in the phones on the same network.")
@click.option("--url", metavar="PUBLIC", help="The address of a proxy that stands in front.")
@click.option("--no-browser", is_flag=True, help="Do not open the referee's page.")
@options.as_json
@pass_log_context
def command(
    context: LogContext,
    port: int | None,
    lan: bool,
    url: str | None,
    no_browser: bool,
    as_json: bool,
) -> None:
    """Run the table in a browser, with each player on a phone.

    It serves the log until Ctrl-C, and creates it if need be. Only this machine can connect,
    unless you give --lan. Plain HTTP is for a trusted room: across the internet, put a TLS proxy
    in front and give its address with --url.

    \b
    Example:
      combat serve --lan
    """
    from combat_web.server import serve

    def tell(opened: "Opened") -> None:
        if as_json:
            _print_json(opened)
            return
        _print_links(opened)
        if output.is_interactive() and not no_browser:
            _open_browser(opened.referee_link)

    serve(context.location, port, lan=lan, url=url, tell=tell)


def _print_json(opened: "Opened") -> None:
    from projections.json.seats import LinksData, ServedData

    links = LinksData(referee=opened.referee_link, players=opened.players_link)
    for line in (ServedData(url=opened.site.local_url), links):
        click.echo(msgspec.json.format(msgspec.json.encode(line), indent=0))


def _print_links(opened: "Opened") -> None:
    # A link is echoed as it is, since one that was wrapped could not be clicked.
    output.say([strong("The referee's link. "), "Keep it to yourself:"])
    click.echo(f"  {opened.referee_link}\n")
    if opened.site.is_shared:
        output.say([strong("Players "), "scan this, or open the link below it:"])
        _print_code(opened.players_link)
        click.echo(f"  {opened.players_link}\n")
    else:
        output.say("Only this machine can connect. For the players' phones, add --lan.")
    if others := opened.site.lan[1:]:
        output.say(f"If the phones cannot connect, try this machine as {' or '.join(others)}.")
    if opened.site.lan:
        output.say(Span("This is plain HTTP: use it only on a network that you trust.", "warn"))
    output.say(dim("Ctrl-C stops the server. Everything played is already in the log."))


def _print_code(link: str) -> None:
    from combat_web.qr import as_text

    for line in as_text(link):
        click.echo(f"  {click.style(line, fg='bright_white', bg='black')}")


def _open_browser(link: str) -> None:
    import os
    import sys
    import threading
    import webbrowser

    # With no display, Linux would start a text browser in this very terminal.
    if sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}:
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
