"""The calls for a roll on the Narrator's page, with the means to roll for those who are waited for."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import fields

from ...core.queries.calls import calls
from ...core.queries.view import View
from ...core.rules.common.calls import call_rules
from ...events.base import AND
from ...events.common import RollCalled
from .. import pages
from ..framework import root
from ..framework.app import App
from ..framework.fields import fields_of


class CalledTest(Struct, frozen=True):
    """The command that answers a call, as the page sends it."""

    path: str
    values: dict[str, list[str]]  # of its form, by field
    rest: Sequence[str] | None  # its words after the characters; None if each has something left to choose

    def words(self, ids: Sequence[str]) -> list[str]:
        return [*self.path.split(), AND.join(ids), *(self.rest or ())]


def _called_test(app: App, call: RollCalled) -> CalledTest:
    """It gives the call's own figure, which tells two calls for the same test apart."""
    rules = call_rules(app.campaign.game)
    kind, fixed = rules.test(call.what)
    definition = root.recording_of(app, kind)
    assert definition, "every test is a command that can be typed"
    values, rest = {name: [value] for name, value in fixed.items()}, list(fixed.values())
    if figure := str(getattr(call, rules.figure) or ""):
        values[rules.figure] = [figure]
        rest += fields_of(definition)[rules.figure].option, figure
    whole = {each.name for each in fields(kind) if each.required} <= {"who", *fixed}
    return CalledTest(root.path_of(app, definition), values, rest if whole else None)


def narrator_region(app: App, view: View) -> str:
    tests = {n: _called_test(app, call) for n, call in view.state.records.calls.items()}
    module = pages.environment(__package__).get_template("calls.html").module
    return str(vars(module)["gathering"](calls(view), tests))
