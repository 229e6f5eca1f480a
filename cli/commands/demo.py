import shlex
from collections.abc import Callable
from pathlib import Path

import click

from cli import output
from projections.text import Span, dim, strong, wrapped

FIGHT = Path(__file__).parents[1] / "demo.fight"
TABLE = Path(__file__).parents[1] / "demo-table.fight"

TOUR = (
    (
        "A cultist with a knife closes on Kal, who has a sword. This is where they stand.",
        "show",
    ),
    (
        "The cultist wins the initiative and stabs. Kal parries well enough to riposte. Here the "
        "dice are on the line; leave any out, and you are asked for it.",
        "record Cultist initiate Kal init=90,20 action=attack defence=parry hit=19 defend=20 "
        "riposte=attack defence=block hit=55 defend=60 location=60 damage=3,2 knockback=1 "
        "footing=30",
    ),
    (
        "Kal presses on, and finishes it.",
        "record Kal attack Cultist defence=dodge defend=30 hit=70 location=90 damage=6,5 shock=80 "
        "knockback=2 footing=10",
    ),
    (
        '"Wait," says the cultist\'s player. "Did that parry really earn a riposte?"',
        "why 4 parry riposte",
    ),
    (
        "The house rule can be read two ways. Would the other have mattered, with the same dice?",
        "whatif riposte=margin-under-half",
    ),
    (
        "It would. The table votes: the result stands, but the other reading holds from now on.",
        'record ruling riposte=margin-under-half step=4 reason="Table voted 3 to 1"',
    ),
    (
        "On second thoughts, they take the ruling back. Nothing is ever erased: `history --all` "
        "keeps both.",
        "undo",
    ),
    ("Afterwards, there is a story to post.", "export --format txt"),
)


@click.command()
@click.option("--no-pause", is_flag=True, help="Do not wait for Enter between the parts.")
@click.option("--serve", is_flag=True, help="Show the live table instead, on a ready fight.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="As for `serve`.")
@click.option("--lan", is_flag=True, help="As for `serve`.")
@click.option("--json", "as_json", is_flag=True, help="As for `serve`.")
@click.pass_context
def command(
    ctx: click.Context, no_pause: bool, serve: bool, port: int | None, lan: bool, as_json: bool
) -> None:
    """Take a short tour.

    It shows a fight, an argument about it, and how that is settled. It runs the real commands on a
    temporary log, and leaves nothing behind.

    \b
    Example:
      combat demo
      combat demo --serve --lan
    """
    from tempfile import TemporaryDirectory

    from combat_es import open_log

    serving = [*["--lan"] * lan, *["--json"] * as_json, *[f"--port={port}"] * (port is not None)]
    if serving and not serve:
        raise click.UsageError("--port, --lan and --json go with --serve.")
    with TemporaryDirectory() as folder:
        path = Path(folder, "demo.db")
        with open_log(path, create=True) as log:
            name = log.run((TABLE if serve else FIGHT).read_text(encoding="utf-8"))[0].fight.name

        def run(*arguments: str) -> None:
            where = ("--log", str(path), "--fight", name)
            ctx.find_root().command.main([*where, *arguments], "combat", standalone_mode=False)

        if serve:
            run("serve", *serving)
        else:
            _tour(run, no_pause)


def _tour(run: Callable[..., None], no_pause: bool) -> None:
    for patter, typed in TOUR:
        output.say(*wrapped(patter, tone="strong"))
        output.say(Span(f"$ combat {typed}", "good"))
        if output.is_interactive() and not no_pause:
            click.prompt("", prompt_suffix="(Enter runs it) ", default="", show_default=False)
        run(*shlex.split(typed))
        output.say("")
    output.say([strong("Your turn: "), "combat play", dim("  walks you into a fight of your own.")])
