"""What an opposed test calls a tie."""

import pytest

from ..support import Table


@pytest.mark.parametrize(("rival", "tied"), [("1,2,3", False), ("4,4,3", True)])
def test_only_equal_totals_are_a_tie_and_meeting_the_tn_is_none(tmp_path, rival, tied):
    table = Table(str(tmp_path / "c.rosebook"))
    table.given("add Aria\nadd Kel")
    said = table.text(f"test Aria stealth --tn 11 --dice 3,3,5 --vs Kel seeing --vs-dice {rival}")
    assert "Aria beats Kel" in said
    assert ("on a tie" in said) == tied
