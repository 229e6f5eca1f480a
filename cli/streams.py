"""Sets up the standard streams, so that no command has to allow for a closed or failing one."""

import io
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TextIO

CUT_SHORT = 3
"""The exit status of a command that could not finish, and may have stored something first."""

_VIRTUAL_TERMINAL_PROCESSING = 0x0004


def prepare() -> None:
    """Lost output ends the program, a lost warning does not, and unreadable input is empty."""
    if sys.stdin is sys.__stdin__ and not _is_readable(sys.stdin):
        sys.stdin = io.TextIOWrapper(io.BytesIO(), "utf-8")
    if sys.stdout is sys.__stdout__:
        sys.stdout = _guarded(sys.stdout, on_failure=_stop)
    if sys.stderr is sys.__stderr__:
        sys.stderr = _guarded(sys.stderr, on_failure=lambda error: None)


def takes_escape_codes(stream: TextIO) -> bool:
    """Whether a stream is a terminal that acts on codes, as the oldest Windows consoles do not."""
    if sys.platform == "win32" and stream.isatty():
        return bool((_console_mode(stream) or 0) & _VIRTUAL_TERMINAL_PROCESSING)
    return stream.isatty()


class _Output(io.RawIOBase):
    """Passes bytes on. After the first failure, which it reports, it drops them."""

    def __init__(self, raw: Any, is_terminal: bool, on_failure: Callable[[OSError], None]) -> None:
        self._raw, self._is_terminal, self._on_failure = raw, is_terminal, on_failure
        self._has_failed = False

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._is_terminal

    def fileno(self) -> int:
        return int(self._raw.fileno())

    def write(self, data: Any) -> int:
        if not self._has_failed:
            try:
                # A non-blocking pipe takes nothing while it is full.
                while (written := self._raw.write(data)) is None:
                    time.sleep(0.01)
                return int(written)
            except OSError as error:
                self._has_failed = True
                self._on_failure(error)
        return len(data)


def _guarded(stream: TextIO | None, on_failure: Callable[[OSError], None]) -> TextIO:
    if stream is None:
        # A file opened for reading refuses every write, as the closed stream would.
        refusing = io.FileIO(os.open(os.devnull, os.O_RDONLY), "w")
        return _as_text(_Output(refusing, False, on_failure), "utf-8")
    is_terminal = _is_terminal(stream)
    if sys.platform == "win32" and is_terminal:
        _console_mode(stream, turn_on=_VIRTUAL_TERMINAL_PROCESSING)
    # Under PYTHONUNBUFFERED, the buffer is itself the raw stream.
    raw = getattr(stream.buffer, "raw", stream.buffer)
    return _as_text(_Output(raw, is_terminal, on_failure), stream.encoding)


def _as_text(output: _Output, encoding: str) -> TextIO:
    # A letter that the terminal lacks must not stop a fight.
    return io.TextIOWrapper(
        io.BufferedWriter(output), encoding, errors="replace", line_buffering=True
    )


def _stop(error: OSError) -> None:
    import errno

    # A reader that leaves early, such as `head`, has what it wanted. Windows calls that EINVAL.
    if error.errno not in (errno.EPIPE, errno.EINVAL):
        cause = "it is closed" if error.errno == errno.EBADF else error.strerror
        sys.stderr.write(
            f"Standard output cannot be written: {cause}.\n"
            "Anything that was recorded is still stored. `combat history` shows it.\n"
        )
    raise SystemExit(CUT_SHORT)


def _is_readable(stream: TextIO | None) -> bool:
    if stream is None:
        return False
    if stream.isatty():
        return _is_terminal(stream)
    with suppress(OSError):
        return os.read(stream.fileno(), 0) == b""
    return False


def _is_terminal(stream: TextIO) -> bool:
    # On Windows, NUL claims to be one too.
    return stream.isatty() and (sys.platform != "win32" or _console_mode(stream) is not None)


def _console_mode(stream: TextIO, turn_on: int = 0) -> int | None:
    """The flags that a Windows console had, or None if the stream is not one."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        with suppress(OSError):
            handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
            if kernel.GetConsoleMode(handle, ctypes.byref(mode)):
                if turn_on:
                    kernel.SetConsoleMode(handle, mode.value | turn_on)
                return mode.value
    return None
