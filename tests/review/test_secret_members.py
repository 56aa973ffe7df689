"""A word for several may take in a secret character."""

from support import Table


def test_players_do_not_learn_of_a_secret_member_from_a_test_for_all(tmp_path):
    table = Table(tmp_path / "rose.rosebook")
    table.given("add Aria\nadd Spy --secret\ntest party swimming --tn 11 --dice Aria=4,5,6\ndamage party 2")
    log = table.text("log --players")
    assert "against 11" in log
    assert "Someone" not in log
