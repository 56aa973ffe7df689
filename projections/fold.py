"""`evolve`: events applied to a state, in place. It never refuses, rolls or reads a clock."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from ..events import common
from ..events.base import Event, Value
from .state import AnyState, Character

H = TypeVar("H", bound=Callable[..., None])


class Fold:
    def __init__(self, *parts: "Fold") -> None:
        self.handlers: dict[type[Event], Callable[[Any, Any], None]] = {}
        for part in parts:
            for kind, handler in part.handlers.items():
                self.on(kind)(handler)

    def on(self, *kinds: type[Event]) -> Callable[[H], H]:
        """Register `handler(state, event)`, to run after any that the event already has."""

        def register(handler: H) -> H:
            for kind in kinds:
                earlier = self.handlers.get(kind)
                self.handlers[kind] = _both(earlier, handler) if earlier else handler
            return handler

        return register

    def about(self, kind: type[Event]) -> Callable[[H], H]:
        """Register `handler(state, character, event)`. An event about someone absent does nothing."""

        def register(handler: H) -> H:
            def if_present(state: AnyState, event: Any) -> None:
                character = state.characters.get(event.who)
                if character is not None:
                    handler(state, character, event)

            self.on(kind)(if_present)
            return handler

        return register

    def evolve(self, state: AnyState, events: Iterable[Event]) -> None:
        handlers = self.handlers
        for event in events:
            handlers[type(event)](state, event)


def _both(first: Callable[..., None], second: Callable[..., None]) -> Callable[[AnyState, Event], None]:
    def handler(state: AnyState, event: Event) -> None:
        first(state, event)
        second(state, event)

    return handler


COMMON = Fold()


@COMMON.on(common.CampaignBegan)
def _campaign_began(state: AnyState, event: common.CampaignBegan) -> None:
    state.name = event.name
    state.rules.update(event.rules)


@COMMON.on(common.RuleChanged)
def _rule_changed(state: AnyState, event: common.RuleChanged) -> None:
    state.rules[event.name] = event.value


@COMMON.on(common.CharacterAdded)
def _character_added(state: AnyState, event: common.CharacterAdded) -> None:
    character = state.characters[event.who] = state.create(event.who, event.name, event.keys)
    character.group = event.group


@COMMON.about(common.SheetSet)
def _sheet_set(state: AnyState, character: Character, event: common.SheetSet) -> None:
    state.assign(character, absolute(state, character, event.keys))


def absolute(state: AnyState, character: Character, keys: dict[str, Value]) -> dict[str, Value]:
    """The same keys, with each `+` and `-` worked out."""
    values: dict[str, Value] = {}
    for written, value in keys.items():
        key = written.rstrip("+-")
        if key != written:
            now: Any = values[key] if key in values else state.value(character, key)
            adding = written.endswith("+")
            if isinstance(value, tuple):
                gone = set(map(state.identity, value))
                value = (*(item for item in now or () if state.identity(item) not in gone), *value * adding)
            else:
                value = state.capped(character, key, now + int(value) * (1 if adding else -1))
        values[key] = value
    return values


@COMMON.about(common.TrackAdjusted)
def _track_adjusted(state: AnyState, character: Character, event: common.TrackAdjusted) -> None:
    state.adjust(character, event.name, event.amount)


@COMMON.on(common.SessionStarted)
def _session_started(state: AnyState, event: common.SessionStarted) -> None:
    state.session += 1
    state.in_session = True
    state.title, state.date, state.scene = event.title, event.date, ""


@COMMON.on(common.SessionEnded)
def _session_ended(state: AnyState, event: common.SessionEnded) -> None:
    state.in_session = False
    state.scene = ""


@COMMON.on(common.SceneStarted)
def _scene_started(state: AnyState, event: common.SceneStarted) -> None:
    state.scene = event.title
