"""What the commands that write an export or a page share."""

import os
import sys
from collections.abc import Iterable

import click

from ..framework.params import flag

FORCE = flag("--force", "Replace the file, whatever would be lost. A campaign is never replaced.")


def kept_out_of(path: str, lines: Iterable[str]) -> Iterable[str]:
    """An answer's lines. If they would land in the pipe that the output went to, they go to standard error."""
    try:
        same = os.path.samestat(os.stat(path), os.fstat(sys.stdout.fileno()))
    except (OSError, ValueError):
        same = False
    if not same:
        return lines
    click.echo("\n".join(lines), err=True)
    return ()
