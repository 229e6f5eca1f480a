import click

from cli import options, output
from cli.place import Place, pass_place
from cli.progress import progress
from projections import verification


@click.command()
@click.option("--digest", metavar="DIGEST", help="Check that the chain passes through this digest.")
@options.audience
@options.as_json
@pass_place
def command(place: Place, digest: str | None, audience: str, as_json: bool) -> None:
    """Check a fight against its hash chain and today's rules.

    A broken chain means that the log was altered or damaged. Drift means only that a rule has been
    corrected since. It also lists rolls that were taken back and made again. The exit status is 1
    if a check fails.

    \b
    Example:
      combat verify
      combat verify --digest 81ae8adb1597
    """
    with progress("Steps") as update:
        found = place.fight().verify(digest, progress=update)
    # Players learn which steps have drifted, but not how, and see nothing of the audit.
    in_detail = audience == "referee"
    if as_json:
        output.say_json(verification.data(found, in_detail=in_detail))
    else:
        output.say_all(verification.lines(found, in_detail=in_detail))
    if not found.ok:
        raise click.exceptions.Exit(1)
