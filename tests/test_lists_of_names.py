"""Several characters in a line that has no number or option to show that it is short."""

import pytest

from .support import Table

CAST = "add Aria\nadd Kel\nadd Rat --count 2\n"


@pytest.mark.parametrize(
    ("system", "setup", "short", "long"),
    [
        ("blue-rose", "", "t Aria and Kel stealth", "test Aria,Kel stealth"),
        ("blue-rose", "", "fight Aria and Kel vs rats", "encounter start Aria Kel Rat"),
        ("blue-rose", "define arcanum Calm test=wil tn=9", "c Kel Calm rats", "cast Kel Calm --target Rat"),
        ("arc", "", "t Aria and Kel weaponry careful", "check Aria,Kel weaponry careful"),
        ("arc", "", "conflict start party against Rat", "conflict start party Rat"),
        ("arc", "spell add Kel Ember", "c Kel Ember rats", "spell use Kel Ember --target Rat"),
        ("arc", "", "give Aria and Kel 3 gold", "give Aria,Kel 3 gold"),
        ("redwood", "give Aria,Kel 3 gold", "spend Aria and Kel 2 gold", "spend Aria,Kel 2 gold"),
        ("redwood", "", "t Aria and Kel quick", "test Aria,Kel quick"),
    ],
)
def test_it_records_what_its_long_form_does(tmp_path, system, setup, short, long):
    def answer(name, line):
        table = Table(str(tmp_path / name), system)
        table.given(CAST + setup)
        return table.json(line)

    assert answer("short.rosebook", short) == answer("long.rosebook", long)
