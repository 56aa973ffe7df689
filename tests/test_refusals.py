"""What a refusal carries as data, for a page to show in its own way."""

import ast
import re
from importlib.resources import files
from pathlib import Path

import pytest
from rosebook.cli.framework.fields import fields_of
from rosebook.cli.serve.forms.catalog import recordings, remedy_button
from rosebook.cli.serve.narrator.dialogs import dialog
from rosebook.core import Overrulable, Refusal
from rosebook.core.errors import Hint
from rosebook.core.history.verdicts import waive
from rosebook.core.rules.game import GAMES
from rosebook.core.rules.ruling import Objection


def test_a_remedy_is_printed_in_its_hint_and_kept_apart():
    refusal = Refusal("Kel is down.", Hint("Heal them first: {}.", "heal Kel", blank="AMOUNT"))
    assert (refusal.hint, type(refusal.hint)) == ("Heal them first: `rosebook heal Kel AMOUNT`.", str)
    assert (refusal.remedy, refusal.field) == ("heal Kel", "")


def test_an_objection_hands_its_field_on():
    with pytest.raises(Overrulable) as raised:
        waive([Objection("range", "That is too far.", Hint("Give a shorter --range.", field="range"))], overrule=False)
    assert (raised.value.field, raised.value.hint) == ("range", "Give a shorter --range.")


def calls_in(system, *names):
    """The calls of some functions in a game's rules. An importer's refusals are about files, and so for a terminal."""
    for path in Path(str(files(f"rosebook.core.{GAMES[system]}"))).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))) if "importing" not in path.parts else ():
            if isinstance(node, ast.Call) and getattr(node.func, "id", getattr(node.func, "attr", "")) in names:
                yield node


def text_of(node):
    """A literal text, with a 2 for each value in it."""
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    return "".join(str(part.value) if isinstance(part, ast.Constant) else "2" for part in parts)


@pytest.mark.parametrize("system", GAMES)
def test_a_games_refusal_says_what_is_wrong_without_a_command_or_an_option(system):
    messages = [each for call in calls_in(system, "Refusal") for each in call.args[:1]]
    messages += [each for call in calls_in(system, "object") for each in call.args[1:2]]
    assert [text for text in map(text_of, messages) if re.search("--[a-z]|`", text)] == []


@pytest.mark.parametrize("system", GAMES)
def test_each_field_of_a_games_hints_is_a_commands_and_each_remedy_opens_a_form(new_table, system):
    table, hints = new_table(system), list(calls_in(system, "Hint"))
    table.given("add Ann")
    named = {
        each.value.value
        for call in hints
        for each in call.keywords
        if each.arg == "field" and text_of(each.value) != "2"
    }
    assert named <= {name for definition in recordings(system).values() for name in fields_of(definition)}
    for remedy in {text_of(call.args[1]) for call in hints if call.args[1:]} - {"2 restore 2 2"}:
        button = remedy_button(system, remedy)
        assert "data-verb" in dialog(table.campaign, table.campaign.view(), button.key, button.filled), remedy
        assert bool(button.filled) == (remedy not in (button.key, "amend 2")), remedy
