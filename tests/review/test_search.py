"""A search finds an entry by any of its words, wherever those come from."""


def found(campaign, *texts, **options):
    return [entry.entry for entry in campaign.search(*texts, **options)]


def test_a_word_is_found_where_only_a_name_or_another_entry_supplies_it(table):
    table.given("""
        relationship form Aria Kel --intensity 2
        set Kel name=Quillon
        thread open "Who has the Zither?"
        session end
        session start
        relationship deepen Aria Quillon --overrule so
        thread close zither
        damage Bandit 3
        amend 4 add Ørjan kind=npc health=25
    """)
    assert found(table.campaign, "quillon") == [3, 6, 7, 11]
    assert found(table.campaign, "zither") == [8, 12]
    assert found(table.campaign, "orjan") == [4, 13]
    assert found(table.campaign, "zither", session=2) == [12]


def test_an_entry_that_is_found_has_its_rolls(table):
    table.given("test Aria dex --dice 6,5,4 --vs Kel per --vs-dice 1,2,3")
    (entry,) = table.campaign.search("beats kel")
    assert [check.total for check in entry.checks] == [18, 8]
