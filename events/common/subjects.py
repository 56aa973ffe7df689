"""The commands and events for subjects: anything that the story names. A character is a subject with a sheet."""

from msgspec.structs import replace

from ..base import Event, Name, Spoken, Value, Who

# The kinds of subject that have no sheet.
SHEETLESS = ("place", "faction", "thing")
# The keys that say who a subject is. No game's sheet holds them.
SUBJECT_KEYS = ("summary", "aliases", "same_as", "like")


class ShowSubject(Spoken, frozen=True, tag="show-subject"):
    """Give the players the name of a subject that only secret notes have named."""

    name: Name


class Enter(Spoken, frozen=True, tag="enter"):
    """Put NPCs on the stage."""

    cast: tuple[Who, ...]


class SubjectAdded(Event, frozen=True, tag="subject-added"):
    """A subject without a sheet is in the story."""

    who: Who
    name: str
    keys: dict[str, Value] = {}

    def introduces(self) -> tuple[str, str]:
        return self.who, self.name


class Disguised(Event, frozen=True, tag="disguised"):
    """The aliases that a secret `add` gives. Players do not get them, even once it is revealed."""

    who: Who
    aliases: tuple[str, ...]


class SubjectsJoined(Event, frozen=True, tag="subjects-joined"):
    """`who`, which has no sheet, is from now on the subject `into`, and both bear `name`. `former` is the other one."""

    aloud = True

    who: Who
    into: Who
    name: str
    former: str

    def consequences(self) -> Event:
        return replace(self, name="", former="")


class KeptApart(Event, frozen=True, tag="kept-apart"):
    """The subject of this name that only notes have made is not the character who is about to be added."""

    name: str
