"""The program's entry."""

import gc
import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from .framework.app import App

COMPLETE = "_ROSEBOOK_COMPLETE"  # a shell sets it to ask for completions


def execute(app: "App", words: Sequence[str]) -> int:
    from .render import output

    return output.execute(app, words)


def _run(app: "App") -> int:
    if os.environ.get(COMPLETE):
        from .prompt.shell import serve

        return serve(app, COMPLETE)
    return execute(app, sys.argv[1:])


def main() -> NoReturn:
    # Most of a command's time is spent importing. Collecting garbage meanwhile, and tearing the
    # interpreter down afterwards, would add a fifth to it.
    gc.set_threshold(100_000)
    from .framework.app import App
    from .render import console, output

    console.use_utf8()
    app = App()
    try:
        status = _run(app)
        sys.stdout.flush()
    except BrokenPipeError:
        status = 0
    except KeyboardInterrupt:
        status = 130
    except OSError as error:
        print(output.system_trouble(error), file=sys.stderr)
        status = 1
    app.close()
    sys.stderr.flush()
    os._exit(status)
