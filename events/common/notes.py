"""The commands and events for notes and threads, and what they are about."""

from ..base import Command, Count, Data, Event, Name, Spoken, Text

# A subject's id, or the whole name of one that only notes have made. Callers may give any part of a name.
Subject = Name

THREAD = "thread@"  # before the number of the entry that opened it: a thread's id


class Writing(Command, frozen=True):
    """A text about subjects. What is stored as `text` is as anyone may read it.

    If it was typed with `[[links]]` or `%%comments%%`, that is its `source`. `links` are then the subjects of those
    whose words name them, and `hidden` those of the others.
    """

    rivals = {"text": ("source", "file")}

    text: Text
    about: tuple[Subject, ...] = ()
    new: bool = False  # the subjects are taken as typed, though they are parts of other names
    source: Text = ""
    links: tuple[Subject, ...] = ()
    hidden: tuple[Subject, ...] = ()


class NoteFile(Data, frozen=True):
    """The Markdown file that a note was read from, by which a later reading knows it."""

    path: Text  # from the campaign's folder, with `/` after each folder
    digest: Name  # of all that was read of it
    part: Count = 0  # of a file that is too long for one note


class Note(Writing, frozen=True, tag="note"):
    """A note. The `aliases` of its first subject come from a file's front matter, which players never get."""

    aliases: tuple[Name, ...] = ()
    file: NoteFile | None = None


class OpenThread(Writing, frozen=True, tag="thread-open"):
    due: Count | Name | None = None  # a day. Callers may give `+7`, or a date.


class CloseThread(Spoken, frozen=True, tag="thread-close"):
    thread: Text  # callers may give its entry's number, or words of its text; what is stored is the id
    ending: Text = ""


class Noted(Event, frozen=True, tag="noted"):
    """A note has these subjects. Its text stays in the command, which no fold reads. One with none has no event."""

    about: tuple[Subject, ...]
    hidden: tuple[Subject, ...] = ()  # from the players


class ThreadOpened(Event, frozen=True, tag="thread-opened"):
    """As with a note, the text is in the command."""

    entry: int
    about: tuple[Subject, ...] = ()
    hidden: tuple[Subject, ...] = ()
    due: int | None = None

    def introduces(self) -> tuple[str, str]:
        return f"{THREAD}{self.entry}", "a thread"


class ThreadClosed(Event, frozen=True, tag="thread-closed"):
    entry: int  # that which opened it


def subjects_of(command: object) -> tuple[str, ...]:
    return (
        tuple(dict.fromkeys((*command.about, *command.links, *command.hidden))) if isinstance(command, Writing) else ()
    )
