"""The `eventsourcing` library on SQLite, holding the same events and folding them with the same code.

It is given only the events that stand, with no versions or corrections to look through. It comes in three kinds:

    default     its own event classes, mapper and JSON transcoder
    tuned       msgspec structs, one cached decoder, no timestamps, and snapshots
    stripped    the same, and a plain string for the aggregate's id in place of its UUID

    python peer.py KIND rebuild|append|bare     runs one job on the file KIND
"""

import sys
from functools import cache
from typing import Any
from uuid import UUID

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import DomainEvent
from eventsourcing.persistence import Mapper, StoredEvent

IDS = {"default": UUID(int=1), "tuned": UUID(int=1), "stripped": "campaign"}
SNAPSHOT_EVERY = 400


class Happened(msgspec.Struct, frozen=True, gc=False):
    originator_id: UUID | str
    originator_version: int
    event: Any


@cache
def game():
    from rosebook.core.history.codec import Codec
    from rosebook.core.rules.game import load

    rules = load("blue-rose")
    codec = Codec(rules)
    return rules, codec.event_type, msgspec.json.Decoder(codec.event_type).decode, codec.state.decode


class TunedMapper(Mapper):
    """Events are msgspec structs, read by one cached decoder."""

    def to_stored_event(self, happened):
        topic = "snapshot" if hasattr(happened.event, "characters") else "event"
        return StoredEvent(
            happened.originator_id, happened.originator_version, topic, msgspec.json.encode(happened.event)
        )

    def to_domain_event(self, stored):
        decode = self.decode if stored.topic == "event" else game()[3]
        return Happened(stored.originator_id, stored.originator_version, decode(stored.state))


class Recorded(DomainEvent):
    """As the library comes: its own event class, mapper and JSON transcoder."""

    event: dict


class Peer:
    def __init__(self, folder, kind):
        self.kind, self.id = kind, IDS[kind]
        env = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": f"{folder}/{kind}"}
        if kind != "default":
            env |= {"MAPPER_TOPIC": f"{__name__}:TunedMapper", "IS_SNAPSHOTTING_ENABLED": "y"}
        self.app = Application(env | {"ORIGINATOR_ID_TYPE": "text" if kind == "stripped" else "uuid"})

    def fill(self, events):
        if self.kind == "default":
            stored = enumerate(map(msgspec.to_builtins, events), 1)
            self.app.events.put([Recorded(self.id, n, Recorded.create_timestamp(), event) for n, event in stored])
            return
        rules, happened = game()[0], [Happened(self.id, n, event) for n, event in enumerate(events, 1)]
        self.app.events.put(happened)
        state = rules.new_state()
        for each in happened:
            rules.fold.evolve(state, (each.event,))
            if each.originator_version % SNAPSHOT_EVERY == 0:
                self.app.snapshots.put([Happened(self.id, each.originator_version, state)])

    def rebuild(self):
        rules, event_type, self.app.mapper.decode, _ = game()
        state, events = rules.new_state(), (each.event for each in self.app.events.get(self.id))
        rules.fold.evolve(state, msgspec.convert(list(events), list[event_type]) if self.kind == "default" else events)
        return state

    def append(self):
        """Load the state from its snapshot, and append one event."""
        from rosebook.events.blue_rose.events import Damaged

        rules, _, self.app.mapper.decode, _ = game()
        last = next(self.app.snapshots.get(self.id, desc=True, limit=1))
        state, later = last.event, list(self.app.events.get(self.id, gt=last.originator_version))
        new = Happened(self.id, (later or [last])[-1].originator_version + 1, Damaged("@2", 0))
        rules.fold.evolve(state, [each.event for each in (*later, new)])
        self.app.events.put([new])
        return state.characters["@2"].health

    def bare(self):
        """The least that it can do: append one event, with no state and none of our code."""
        self.app.mapper.decode = msgspec.json.decode
        last = next(self.app.events.get(self.id, desc=True, limit=1)).originator_version
        self.app.events.put([Happened(self.id, last + 1, {"type": "damaged", "who": "@2", "amount": 0})])
        return last + 1


if __name__ == "__main__":
    print(bool(getattr(Peer(".", sys.argv[1]), sys.argv[2])()))
