"""Statistics and recaps through the Python API, and their folds without a campaign."""

from rosebook.events.common import Note, Scene
from rosebook.projections.blue_rose.stats import PROFILE
from rosebook.projections.review.inputs import EntryRecord
from rosebook.projections.review.recap import RecapFold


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


def test_a_recap_folds_plain_records_and_asks_for_no_wording_that_it_does_not_need(table):
    view = table.campaign.view()
    fold = RecapFold(PROFILE, view, None, {}, EntryRecord(1, Note("start"), str, session=1), view.state)
    fold.see(EntryRecord(2, Scene("Ford"), str), view.state)
    fold.see(EntryRecord(3, Note("rain"), str), view.state)
    (scene,) = fold.finish(view.state, "Test", "").scenes
    assert (scene.title, [line.text for line in scene.lines]) == ("Ford", ["rain"])
