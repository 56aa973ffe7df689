"""Statistics and recaps through the Python API."""


def test_statistics_are_typed(table):
    table.given("test Aria dex --tn 14 --dice 4,5,3\ndamage Aria 4")
    statistics = table.campaign.stats(session=1, who="Aria")
    aria = statistics.characters["Aria"]
    assert (aria.tests, aria.successes, aria.odds.tries, aria.counts["damage_taken"]) == (1, 1, 1, 4)
    assert aria.dice["typed"].average == 12
    assert statistics.party == statistics.sessions[1] == aria


def test_a_recap_holds_secrets_only_for_the_narrator(table):
    table.given("scene Ford\nnote open\nnote hush --secret")
    recaps = table.campaign.recap(), table.campaign.recap(narrator=True)
    assert [[line.text for line in recap.scenes[0].lines] for recap in recaps] == [["open"], ["open", "hush"]]
    assert (recaps[0].campaign, recaps[0].session, recaps[0].seal) == ("Test", 1, table.campaign.seal)
