"""Short lines for `set`, about who is there."""

from ...core import Refusal
from ...core.rules import names
from ...events.common import Set
from ..framework.command_types import Recording, Values
from ..framework.params import CHARACTERS, argument


def _presence_line(name: str, presence: str, help: str) -> Recording:
    def shape(typed: Values) -> Values:
        if presence == "present" and any(names.plain(who) in ("all", "party", "the party") for who in typed["who"]):
            raise Refusal("The party is those who are there already.", "Name those who are back.")
        return typed | {"who": ",".join(typed["who"]), "keys": {"presence": presence}}

    who = argument("who", CHARACTERS, nargs=-1, required=True)
    return Recording(
        name, Set, f"{help}\n\nIt is short for `set NAME presence={presence}`.", f"{name} Kel", [who], shape
    )


away = _presence_line("away", "away", "Leave heroes out of the party, until `back` or the end of the session.")
back = _presence_line("back", "present", "Take heroes who are away or retired into the party again.")
retire = _presence_line("retire", "retired", "Take a hero out of the party and `status`. They keep their sheet.")
