"""The program's entry."""

import gc
import os
import sys
from typing import NoReturn

COMPLETE = "_ROSEBOOK_COMPLETE"  # a shell sets it to ask for completions


def main() -> NoReturn:
    # Most of a command's time is spent importing. Collecting garbage meanwhile, and tearing the
    # interpreter down afterwards, would add a fifth to it.
    gc.set_threshold(100_000)
    from .framework.app import App
    from .render import console, output

    console.use_utf8()
    app = App()
    try:
        if os.environ.get(COMPLETE):
            from .prompt.shell import serve

            status = serve(app, COMPLETE)
        else:
            status = output.execute(app, sys.argv[1:])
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
