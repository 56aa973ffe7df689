"""The wording for corrections."""

from ....events import corrections as k
from ....events.base import GROUP, Data
from ...prose import numbered
from ...rules.game import Wording
from ..phrasing import aside, thing

WORDS: dict[type[Data], Wording] = {
    k.Undo: lambda x, name: f"Undid {numbered(x.entries)}",
    k.Redo: "Brought back #{entry}",
    k.Amend: "Amended #{entry}",
    k.Insert: "Inserted after #{entry}",
    k.InsertScript: "Inserted a script, from #{first} on, after #{entry}",
    k.Whole: "One line recorded the entries from #{first} on",
    k.Merge: "Merged another copy, after #{after}",
    k.Accept: lambda x, name: f"Accepted {numbered(x.entries)} as played",
    k.Reveal: lambda x, name: f"Revealed #{x.entry}{aside(thing(name, f'@{x.entry}{GROUP}', ''))}",
}
