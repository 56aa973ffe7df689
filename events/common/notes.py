"""The commands and events for notes and threads, and what they are about."""

from ..base import Command, Event, Name, Text

# A character's id, or the name of any place or thing. Callers may give any part of a name that would match.
Subject = Name

THREAD = "thread@"  # before the number of the entry that opened it: a thread's id


class Note(Command, frozen=True, tag="note"):
    text: Text
    about: tuple[Subject, ...] = ()
    new: bool = False  # the subjects are taken as typed, though they are parts of other names


class OpenThread(Command, frozen=True, tag="thread-open"):
    text: Text
    about: tuple[Subject, ...] = ()
    new: bool = False


class CloseThread(Command, frozen=True, tag="thread-close"):
    thread: Text  # callers may give its entry's number, or words of its text; what is stored is the id


class Noted(Event, frozen=True, tag="noted"):
    """A note has these subjects. Its text stays in the command, which no fold reads. One with none has no event."""

    about: tuple[Subject, ...]


class ThreadOpened(Event, frozen=True, tag="thread-opened"):
    """As with a note, the text is in the command."""

    entry: int
    about: tuple[Subject, ...] = ()

    def introduces(self) -> tuple[str, str]:
        return f"{THREAD}{self.entry}", "a thread"


class ThreadClosed(Event, frozen=True, tag="thread-closed"):
    entry: int  # that which opened it


def subjects_of(command: object) -> tuple[str, ...]:
    return command.about if isinstance(command, (Note, OpenThread)) else ()
