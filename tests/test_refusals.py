"""What a refusal carries as data, for a page to show in its own way."""

import pytest
from rosebook.core import Overrulable, Refusal
from rosebook.core.errors import Hint
from rosebook.core.history.verdicts import waive
from rosebook.core.rules.ruling import Objection


def test_a_remedy_is_printed_in_its_hint_and_kept_apart():
    refusal = Refusal("Kel is down.", Hint("Heal them first: {}.", "heal Kel", blank="AMOUNT"))
    assert (refusal.hint, type(refusal.hint)) == ("Heal them first: `rosebook heal Kel AMOUNT`.", str)
    assert (refusal.remedy, refusal.field) == ("heal Kel", "")


def test_an_objection_hands_its_field_on():
    with pytest.raises(Overrulable) as raised:
        waive([Objection("range", "That is too far.", Hint("Give a shorter --range.", field="range"))], overrule=False)
    assert (raised.value.field, raised.value.hint) == ("range", "Give a shorter --range.")
