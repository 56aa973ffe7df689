import pytest
from rosebook.core.rules import names

CAST = ["Aria", "Lady Oriel", "Gnoll (Red)", "Gnoll (Grey)", "D'Arcy", "Shadow Cultist 2", "Shadow Cultist 12", "Rene"]
CAST += ["René", "Zoë", "Йена", "Иена", "かき", "がき"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("oriel", ["Lady Oriel"]),
        ("ar", ["Aria"]),
        ("gnoll red", ["Gnoll (Red)"]),
        ("red gnoll", ["Gnoll (Red)"]),
        ("gnoll", ["Gnoll (Red)", "Gnoll (Grey)"]),
        ("darc", ["D'Arcy"]),
        ("c2", ["Shadow Cultist 2"]),
        ("2", []),
        ("riel", []),
        ("zoe", ["Zoë"]),
        ("rene", ["Rene"]),
        ("rene\u0301", ["René"]),
        ("йе", ["Йена"]),
        ("ие", ["Иена"]),
        ("か", ["かき"]),
        ("(", []),
    ],
)
def test_what_a_typed_name_may_mean(typed, meant):
    assert names.candidates(typed, CAST) == meant


@pytest.mark.parametrize(
    ("typed", "known", "near"),
    [
        ("race", "embraced", False),
        ("fight", "fatigue", False),
        ("longsword", "longbow", False),
        ("atack", "attack", True),
        ("kle", "Kel", True),
        ("aira", "Aria", True),
        ("oreil", "Lady Oriel", True),
    ],
)
def test_only_what_is_close_is_suggested(typed, known, near):
    assert names.close(typed, [known]) == ([known] if near else [])
