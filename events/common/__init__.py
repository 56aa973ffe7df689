"""The commands and events of every game, one module for each subject.

A subject's fold, deciders and wording are in the modules of the same name in `projections/common/`,
`core/rules/common/` and `core/wording/common/`.
"""

import sys

from ..base import Command, Event, declared
from .calls import *  # noqa: F403
from .campaign import *  # noqa: F403
from .causes import *  # noqa: F403
from .characters import *  # noqa: F403
from .days import *  # noqa: F403
from .definitions import *  # noqa: F403
from .items import *  # noqa: F403
from .notes import *  # noqa: F403
from .preparation import *  # noqa: F403
from .rolls import *  # noqa: F403
from .sessions import *  # noqa: F403
from .subjects import *  # noqa: F403

COMMANDS = declared(Command, sys.modules[__name__])
EVENTS = declared(Event, sys.modules[__name__])
