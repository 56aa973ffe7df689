"""Commands about other entries."""

from typing import Generic, TypeVar

from .base import Command, Compound, Name

C = TypeVar("C")


class Correction(Command, frozen=True):
    """An entry that has no slot of its own, but changes what other slots show."""


class Rewrite(Correction, frozen=True, kw_only=True):
    """A correction that can have dependents and ripples."""

    cascade: bool = False
    rejudge: bool = False
    keep_deaths: bool = False  # with `rejudge`: what would change who lives or dies is accepted as played


class Undo(Rewrite, frozen=True, tag="undo"):
    entries: tuple[int, ...] = ()


class Redo(Rewrite, frozen=True, tag="redo"):
    entry: int | None = None


class Amend(Rewrite, Generic[C], frozen=True, tag="amend"):
    entry: int
    command: C
    only: tuple[str, ...] = ()  # the fields that change, such as "tn" or "keys.dexterity"; none means all
    changed: tuple[str, ...] | None = None  # of one that has all: those that differ from the wording before it


class Insert(Rewrite, Generic[C], frozen=True, tag="insert"):
    """A command put into the past. Its slot bears its own number, and sorts after `entry`."""

    entry: int
    command: C


class InsertScript(Rewrite, frozen=True, tag="insert-script"):
    """The close of the run of insertions that began with `first`, so that they ripple and are undone as one."""

    entry: int
    first: int


class Whole(Correction, frozen=True, tag="whole"):
    """The close of the ordinary entries, from `first` on, that one line recorded. They are undone as one."""

    first: int


class Merge(Rewrite, frozen=True, tag="merge"):
    """The close of the entries taken from another copy, which came `after` this log's own. They are undone as one."""

    after: int


class Accept(Correction, frozen=True, tag="accept"):
    entries: tuple[int, ...] = ()
    caused_by: int | None = None


class Reveal(Correction, frozen=True, tag="reveal"):
    entry: int


class RevealMany(Compound, frozen=True):
    """Reveal several entries, or the subjects of these `names`."""

    entries: tuple[int, ...] = ()
    names: tuple[Name, ...] = ()


def rejudges(command: Command) -> bool:
    """Whether a command has its ripples judged again."""
    return isinstance(command, Rewrite) and command.rejudge
