"""A word for several means whoever it fits after a correction, and a recorded die stays with its roller."""


def rippled(table, line):
    return [ripple["entry"] for ripple in table.json(line)["ripples"]]


def faces(table, entry):
    return {(roll["character"], roll["what"]): roll["faces"] for roll in table.json(f"show {entry}")["rolls"]}


def test_reviving_one_of_a_group_ripples_and_the_band_keeps_its_die(table):
    slain = table.given("add Orc --count 2 health=9\ndamage o1 40")
    fight = table.given("encounter start Aria Orc")
    before = list(faces(table, fight).values())
    assert rippled(table, f"undo --rejudge {slain}") == [fight]
    assert list(faces(table, fight).values()) == before
    assert "Orc" in table.status()["order"]


def test_a_group_that_dies_before_its_entry_is_not_taken_for_the_party(table):
    added = table.given("add Orc --count 2 health=9")
    rest = table.given("rest sleep Orc")
    table.given(f"insert {added} damage o1 40")
    (ripple,) = table.json(f"insert {added} damage o2 40")["ripples"]
    assert (ripple["entry"], ripple["why"]) == (rest, "Every Orc is dead")


def test_a_redwood_group_is_the_party_as_corrected(new_table):
    table = new_table("redwood")
    table.given("add Puka quick=12 hp=9\nadd Tor quick=5 hp=9")
    down = table.given("damage Tor 20")
    group = table.given("group quick --dice 8")
    assert rippled(table, f"undo --rejudge {down}") == [group]
    assert faces(table, group) == {("Tor", "Quick"): [8]}


def test_an_arc_conflict_takes_in_a_revived_member(new_table):
    table = new_table("arc")
    table.given("add Ila blood=5\nadd Crow --count 2 blood=3")
    dead = table.given("set c1 state=dead")
    conflict = table.given("conflict start Ila=stand Crow=attack")
    assert rippled(table, f"undo --rejudge {dead}") == [conflict]
    assert table.status()["order"] == ["Ila", "Crow 1", "Crow 2"]


def test_resters_keep_their_dice_when_others_join_or_leave(new_table):
    for typed in ("", "--dice 1,2,3,4"):
        table = new_table("arc")
        table.given("add Oren blood=7 guts=7\nadd Ila blood=8 guts=6")
        dead = table.given("set Oren state=dead")
        rest = table.given(f"rest long {typed}")
        alone = faces(table, rest)
        table.given(f"undo --rejudge {dead}")
        both = faces(table, rest)
        assert len(both) == 4
        assert alone.items() < both.items()
        table.given(f"insert --rejudge {dead} set Ila state=dead")
        assert faces(table, rest) == {roll: both[roll] for roll in both.keys() - alone.keys()}


def test_a_mended_name_takes_over_the_dice(new_table):
    table = new_table("arc")
    rest = table.given("add Oren blood=7 guts=7\nadd Ila blood=8 guts=6\nrest long Oren")
    before = list(faces(table, rest).values())
    table.given(f"amend {rest} rest long Ila")
    assert faces(table, rest) == {("Ila", "Blood"): before[0], ("Ila", "Guts"): before[1]}


def test_each_omen_keeps_its_die(new_table):
    table = new_table("arc")
    wells = table.given("clock set 9\nomen add Wells")
    table.given("omen add Moon\nclock advance --dice 6,1")
    table.given(f"undo --rejudge {wells}")
    assert table.status()["moments"] == 8
