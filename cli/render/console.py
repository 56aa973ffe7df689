"""The standard streams, made to behave alike on every system."""

import io
import os
import sys
from typing import TextIO

_VIRTUAL_TERMINAL_PROCESSING = 4  # the Windows console mode that obeys colour codes


def use_utf8() -> None:
    """Files and pipes are UTF-8, whatever the locale. A terminal keeps the encoding that it shows."""
    for stream, errors in ((sys.stdin, "surrogateescape"), (sys.stdout, "replace"), (sys.stderr, "replace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors=errors)


def width(stream: TextIO) -> int | None:
    """A terminal's columns, or None for anything else. Windows calls NUL a terminal, but it has no size."""
    try:
        return (os.get_terminal_size(stream.fileno()).columns or 80) if stream.isatty() else None
    except OSError:
        return None


def shows_colour(terminal: TextIO) -> bool:
    """Whether to colour what goes to this terminal. The old Windows console is switched to colour first."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(terminal.fileno()))
        return bool(
            kernel.GetConsoleMode(handle, ctypes.byref(mode))
            and kernel.SetConsoleMode(handle, mode.value | _VIRTUAL_TERMINAL_PROCESSING)
        )
    return True
