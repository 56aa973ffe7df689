"""The fold: handlers that apply events to a state, in place. It never refuses, rolls or reads a clock."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from ..events.base import Event
from .state import AnyState

H = TypeVar("H", bound=Callable[..., None])


class Fold:
    """A table of event handlers, made of those of its parts."""

    def __init__(self, *parts: "Fold") -> None:
        self.handlers: dict[type[Event], tuple[Callable[[Any, Any], None], ...]] = {}
        for part in parts:
            for kind, handlers in part.handlers.items():
                self.handlers[kind] = self.handlers.get(kind, ()) + handlers

    def on(self, *kinds: type[Event]) -> Callable[[H], H]:
        """Register `handler(state, event)`, to run after any that the event already has."""

        def register(handler: H) -> H:
            for kind in kinds:
                self.handlers[kind] = (*self.handlers.get(kind, ()), handler)
            return handler

        return register

    def about(self, kind: type[Event]) -> Callable[[H], H]:
        """Register `handler(state, character, event)`. An event about someone absent does nothing."""

        def register(handler: H) -> H:
            def if_present(state: AnyState, event: Any) -> None:
                character = state.characters.in_play.get(event.who) or state.characters.get(event.who)
                if character is not None:
                    handler(state, character, event)

            self.on(kind)(if_present)
            return handler

        return register

    def evolve(self, state: AnyState, events: Iterable[Event]) -> None:
        handlers = self.handlers
        for event in events:
            for handler in handlers[type(event)]:
                handler(state, event)
