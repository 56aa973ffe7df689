"""The rules for subjects without a sheet, for joining two, and for those that an `add` takes over."""

from collections.abc import Mapping

from ....events import common as c
from ....events.base import Value
from ....projections.state import AnyState
from ...errors import Clash, Hint, Refusal
from ...prose import listed, quoted
from .. import names, subjects
from ..game import Rules
from ..ruling import AnyRuling

RULES = Rules()
_NO_PART_OF_A_NAME = ("of", "from", "de", "von", "van", "the")  # what follows is where they are from


def check_keys(name: str, keys: Mapping[str, Value], only_noted: bool = False) -> None:
    """Refuse what a subject without a sheet cannot have."""
    if keys.get("kind", c.SHEETLESS[0]) not in c.SHEETLESS:
        adding = Hint(
            "Add the character, which takes over its notes, with {}.", f"add {quoted(name)} kind={keys['kind']}"
        )
        joining = f"Add the character under a fuller name, then `set {quoted(name)} same_as=NAME`."
        raise Refusal(f"{name} has no sheet.", adding if only_noted else joining)
    if others := subjects.sheet_keys_among(keys):
        raise Refusal(
            f"{name} has no sheet, and so no {listed(others, 'or')}.", f"Its keys are {listed(subjects.KEYS)}."
        )


def check_name(state: AnyState, name: str, id: str = "", sheet: bool = False) -> None:
    """Refuse a name that another subject has. One that only notes have made is taken over by an `add`."""
    other = next(iter([] if sheet else names.namesakes(state, name)), None) or state.records.subjects.named.get(
        names.identity(name)
    )
    if other and other != id and (id or not subjects.only_noted(state, [names.identity(name)])):
        joining = f"set {quoted(state.name_of(id) or '')} same_as={quoted(name)}"
        hint = (
            Hint("If they are one, type {}.", joining)
            if id
            else Hint("Change it with {}.", f"set {quoted(name)}", blank="KEY=VALUE")
        )
        raise Clash(f"The story already has {state.name_of(other)}.", hint)


def taken_over(state: AnyState, name: str) -> str:
    """The id of the subject that notes have made, and whose name is this one or ends it; or nothing."""
    words = names.identity(name).split()
    starts = (at for at in range(len(words)) if not {"of", "from"} & set(words[:at]))
    return next(iter(subjects.only_noted(state, (" ".join(words[at:]) for at in starts))), "")


def alike(state: AnyState, name: str) -> list[str]:
    """The names of the subjects that notes have made, and that may be the character of this name."""
    words, known = set(names.words_of(name)).difference(_NO_PART_OF_A_NAME), state.records.subjects
    near = {key for word in words for key in names.narrowed(word, list(known.named))}
    theirs = ((key, set(names.words_of(key)).difference(_NO_PART_OF_A_NAME)) for key in sorted(near))
    keys = [key for key, own in theirs if own and (own <= words or words <= own)]
    return [known[id].name for id in subjects.only_noted(state, keys)]


def join(ruling: AnyRuling, who: str, other: str) -> None:
    """Make two subjects one, under the name of the `other`."""
    state = ruling.state
    ruling.uses.append(ruling.subject(other))
    who, other = map(state.records.subjects.today, (who, other))
    former, name = state.name_of(who) or "", state.name_of(other) or ""
    if who == other:
        ruling.object("same", f"Those are both {name} already.", "Name two subjects.")
    elif who in state.characters and other in state.characters:
        raise Refusal(f"{former} and {name} each have a sheet.", "Undo the entry that adds one of them.")
    elif who in state.characters:
        ruling.emit(c.SubjectsJoined(other, who, name, former), c.SheetSet(who, {"name": name}))
    else:
        ruling.emit(c.SubjectsJoined(who, other, name, former))


@RULES.decides(c.ShowSubject)
def _show(ruling: AnyRuling, command: c.ShowSubject) -> None:
    ruling.emit(c.Noted((names.new_name(command.name, "subject"),)))


@RULES.decides(c.Enter)
def _enter(ruling: AnyRuling, command: c.Enter) -> None:
    ruling.result["entered"] = [ruling.who(id).name for id in command.cast]
