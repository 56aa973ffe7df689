from ...events.lantern import Dare
from ..framework.command_types import Recording
from ..framework.params import FACES, WHO, option

dare = Recording("dare", Dare, "Dare the dark.", "dare Moth", [WHO, option("--dice", FACES, "The face of the d6.")])
