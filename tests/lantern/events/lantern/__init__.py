"""Lantern's commands and events: a hero dares something on a d6, and a failure costs them light."""

from ..base import Event, Faces, Spoken, Who


class Dare(Spoken, frozen=True, tag="dare"):
    who: Who
    dice: Faces = ()


class Dimmed(Event, frozen=True, tag="dimmed"):
    who: Who
    amount: int
