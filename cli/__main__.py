"""The entry point: sets the process up, and only then loads the program."""

import gc
import sys


def main() -> None:
    # Modules and events hold no garbage, so collecting while they load would find nothing.
    gc.set_threshold(200_000)
    for stream in (sys.stdout, sys.stderr):
        # A letter that the terminal lacks must not stop a fight.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")

    from cli import signals
    from cli.main import combat

    signals.end_cleanly()
    try:
        combat(prog_name="combat", windows_expand_args=False)
    finally:
        # The log is closed by now, and the interpreter need not sweep everything on its way out.
        gc.freeze()


if __name__ == "__main__":
    main()
