"""A merge renumbers by declared fields, so every stored number or text must be known to refer to an entry or not."""

import pytest
from msgspec import inspect
from rosebook.core.history.codec import Codec
from rosebook.core.rules import game as games
from rosebook.core.transfer.jsonl_lines import entry_type
from rosebook.core.transfer.merge.references import Renumbering, kind_of
from rosebook.events.base import Cause
from rosebook.events.blue_rose.commands import FormRelationship
from rosebook.events.common import Note, Set
from rosebook.events.entry import Changes, Links, Rolled, Workings

# The fields that refer to no entry. A new one goes here, or into `core/transfer/merge/references.py`.
PLAIN = """
accepted action advantage amount amounts approach arcanum armor attack attribute benefit blood bonuses called_damage
category choice clears condition consequence corruption_dice corruption_total cost count damage damage_advantage
damage_dice damage_disadvantage damage_mod date day days deed defense detail dice difficulty disadvantage drama
dropped edge every expression faces familiarity fatigue_dice fatigue_test fatigue_tn fatigue_total focus group groups
guts harm heal heal_dice held hold item items kind lasts minutes mod moments month name only origin overrule pay
places points purpose range rank reason refund reroll_dice reroll_total roll rolled round rules says seat sides
sittings skill source speed split stunt stunt_points style system text threshold time title tn to total toward turns
use using value vs_advantage vs_attribute vs_dice vs_difficulty vs_disadvantage vs_drama vs_mod vs_skill vs_total
weapon what why working year Add.first AddCondition.on ArcanumDefined.test ArcanumDefined.vs BondRewritten.bond
Cast.test Cast.vs Define.keys Effect.vs EndRelationship.bond Extra.keys FormRelationship.bond LearnSpell.uses
LearnTechnique.uses Lore.test PowerLearnt.uses PowerRestored.uses RelationshipEnded.bond RelationshipFormed.bond
Check.outcome Date.era Rest.nights Amend.changed Bond.major Bond.minor
OpenThread.due ThreadOpened.due CloseThread.ending Disguised.aliases SubjectsJoined.former NpcDefined.keys request
Note.aliases NoteFile.path NoteFile.digest NoteFile.part
RemoveCondition.on RestorePower.uses RewriteBond.bond TalentDefined.on TalentDefined.test
"""
# Numbers under a name that elsewhere holds a character.
AMOUNTS = {"MoveDay.by", "DeepenRelationship.by", "WeakenRelationship.by", "FormRelationship.intensity"}


def parts(kind):
    """A type, with all those inside it, short of any struct's fields."""
    yield kind
    for name in ("types", "item_type", "key_type", "value_type"):
        inner = getattr(kind, name, ())
        for each in inner if isinstance(inner, tuple) else (inner,):
            yield from parts(each)


def stored_fields(system):
    """Every field of every stored struct, with the kinds of value that it holds."""
    waiting, seen = [each.type for each in inspect.type_info(entry_type(Codec(games.load(system)))).fields], set()
    while waiting:
        for struct in parts(waiting.pop()):
            if isinstance(struct, inspect.StructType) and struct.cls not in seen:
                seen.add(struct.cls)
                for field in struct.fields:
                    waiting.append(field.type)
                    yield getattr(struct.cls, "__origin__", struct.cls), field.name, set(map(type, parts(field.type)))


@pytest.mark.parametrize("system", games.GAMES)
def test_every_stored_field_is_declared(system):
    undeclared = []
    for struct, field, holds in stored_fields(system):
        kind, name = kind_of(struct, field), f"{struct.__name__}.{field}"
        if kind is None:
            fits = {field, name} & set(PLAIN.split()) or holds.isdisjoint((inspect.IntType, inspect.StrType))
        elif kind in ("entry", "entry set", "position"):
            fits = inspect.IntType in holds
        else:
            fits = kind == "sheet" or inspect.IntType not in holds or name in AMOUNTS
        undeclared += [] if fits else [name]
    assert undeclared == []


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        (Note("@4 #4", ("@4.2", "!4", "Room #4")), Note("@4 #4", ("@14.2", "!4", "Room #4"))),
        (FormRelationship("@4", "Legion #4", 4, "@4"), FormRelationship("@14", "Legion #4", 4, "@4")),
        (
            Set("@4+,*failed#5", {"rhy_bond": "@4", "notes": "@4"}, because=Cause(5, {"@4": True})),
            Set("@14+,*failed#3", {"rhy_bond": "@14", "notes": "@4"}, because=Cause(3, {"@14": True})),
        ),
        (
            Changes(place=(4, -5, 5), off=(4, 5), accepts={4: "#4"}),
            Changes(place=(14, -3, 3), off=(3, 14), accepts={14: "#4"}),
        ),
        (
            Links(("@4~5.4", "thread@4"), ("items of @4",), ("pool #5",)),
            Links(("@14~3.4", "thread@14"), ("items of @14",), ("pool #3",)),
        ),
        (Workings(None, {"vs #4, term 4": Rolled(4, (4,))}), Workings(None, {"vs #14, term 4": Rolled(4, (4,))})),
    ],
)
def test_only_references_are_renumbered(theirs, ours):
    assert Renumbering({4: 14, 5: 3}.__getitem__, {"rhy_bond"})(theirs) == ours
