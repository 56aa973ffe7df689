"""The calls for a roll on the Narrator's page, with the means to roll for those who are waited for."""

from msgspec import Struct
from msgspec.structs import fields

from ...core.queries.calls import calls
from ...core.queries.view import View
from ...core.rules.common.calls import call_rules
from ...events.common import RollCalled
from .. import pages
from ..framework import root
from ..framework.app import App


class CalledTest(Struct, frozen=True):
    """The command that answers a call, as the page sends it."""

    path: str
    values: dict[str, list[str]]  # of its form, by field
    whole: bool  # whether those leave a character nothing to choose


def _called_test(app: App, call: RollCalled) -> CalledTest:
    """It gives the call's own figure, which tells two calls for the same test apart."""
    rules = call_rules(app.campaign.game)
    kind, fixed = rules.test(call.what)
    definition = root.recording_of(app, kind)
    assert definition, "every test is a command that can be typed"
    values = {
        name: [str(value)] for name, value in {**fixed, rules.figure: getattr(call, rules.figure)}.items() if value
    }
    whole = {each.name for each in fields(kind) if each.required} <= {"who", *fixed}
    return CalledTest(root.path_of(app, definition), values, whole)


def narrator_region(app: App, view: View) -> str:
    tests = {n: _called_test(app, call) for n, call in view.state.records.calls.items()}
    module = pages.environment(__package__).get_template("calls.html").module
    return str(vars(module)["gathering"](calls(view), tests))
