"""The entry point: sets the process up, and only then loads the program."""

import gc
import sys


def main() -> None:
    # Modules and events hold no garbage, so collecting while they load would find nothing.
    gc.set_threshold(200_000)

    from cli import signals, streams
    from cli.main import combat

    streams.prepare()
    signals.end_cleanly()
    try:
        combat(prog_name="combat", windows_expand_args=False)
    except Exception:
        # Python's own status for a bug is 1, which would promise that nothing was stored.
        sys.excepthook(*sys.exc_info())
        sys.exit(streams.CUT_SHORT)
    finally:
        # The log is closed by now, and the interpreter need not sweep everything on its way out.
        gc.freeze()
        sys.stdout.flush()


if __name__ == "__main__":
    main()
