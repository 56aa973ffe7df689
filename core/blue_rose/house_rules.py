"""Blue Rose's house rules, and the target numbers that have names."""

from ..rules import common
from ..rules.game import HouseRule

DIFFICULTIES = {
    "routine": 7, "easy": 9, "average": 11, "challenging": 13, "hard": 15, "formidable": 17, "imposing": 19,
    "nigh-impossible": 21,
}  # fmt: skip

HOUSE_RULES = {
    **common.HOUSE_RULES,
    "turns": HouseRule("strict", "`loose`: neither the turn nor the actions left are checked", ("strict", "loose")),
    "opponent-stunts": HouseRule(
        "contest",
        "`always`: the `--vs` side wins stunt points without `--contest`",
        ("contest", "always"),
        before="always",
    ),
    "first-aid": HouseRule("ally", "`anyone`: first aid works on oneself too", ("ally", "anyone"), before="anyone"),
    "starting-gains": HouseRule(
        "none", "`owed`: one who is added at a level is owed its relationship gains", ("none", "owed"), before="owed"
    ),
    "conviction-base": HouseRule(3, "Conviction at level 1"),
    "conviction-levels": HouseRule(2, "levels for each further point of Conviction", least=1),
    "dodge": HouseRule(2, "Defense from Conviction spent on a dodge"),
    "surge": HouseRule(1, "actions from Conviction spent on a surge"),
    "recover": HouseRule(5, "Health from Conviction spent to recover, before Constitution and level"),
    "dying-rounds": HouseRule(2, "rounds that the dying last, before their Constitution"),
    "fatigue-slows": HouseRule(2, "the fatigue level that halves Speed", least=1),
    "fatigue-faints": HouseRule(3, "the fatigue level that knocks out someone below half Health", least=1),
    "breathers": HouseRule(1, "breathers between one encounter or sleep and the next"),
    "breather-clears": HouseRule(1, "the most fatigue that a breather clears"),
    "light-clears": HouseRule(2, "the most fatigue that a light rest clears"),
    "sleep-clears": HouseRule(3, "the most fatigue that sleep clears"),
    "fatigue-step": HouseRule(1, "rise in a fatigue TN for each tiring arcanum since the last rest"),
    "familiarity-most": HouseRule(10, "the most that familiarity adds to a TN"),
    "intensity-arcana": HouseRule(1, "bonus on an arcana test for each Intensity point"),
    "inspiration-step": HouseRule(2, "stunt points for each further +1 of Passionate Inspiration", least=1),
    "flail-shield": HouseRule(2, "how much less a shield counts against a flail"),
    "lance-on-foot": HouseRule(2, "the penalty for a lance on foot"),
    "polearm-mounted": HouseRule(2, "the penalty for a two-handed polearm on a mount"),
    **{f"tn-{name}": HouseRule(tn, f"the target number called {name}") for name, tn in DIFFICULTIES.items()},
}
