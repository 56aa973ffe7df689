"""The `eventsourcing` library on SQLite, holding the same events and folding them with the same code.

It is given only the events that stand, with no versions or corrections to look through.

    python peer.py FILE tuned|default rebuild|append|bare
"""

import sys
from functools import cache
from typing import Any
from uuid import UUID

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import DomainEvent
from eventsourcing.persistence import Mapper, StoredEvent

CAMPAIGN = "campaign"
SNAPSHOT_EVERY = 400


class Happened(msgspec.Struct, frozen=True, gc=False):
    originator_id: str
    originator_version: int
    event: Any


@cache
def game():
    from rosebook.core.codec import Codec
    from rosebook.core.game import load

    rules = load("blue-rose")
    codec = Codec(rules)
    return rules, codec.event_type, msgspec.json.Decoder(codec.event_type).decode, codec.state.decode


class TunedMapper(Mapper):
    """Events are msgspec structs, read by one cached decoder."""

    def to_stored_event(self, happened):
        topic = "snapshot" if hasattr(happened.event, "characters") else "event"
        return StoredEvent(CAMPAIGN, happened.originator_version, topic, msgspec.json.encode(happened.event))

    def to_domain_event(self, stored):
        decode = self.decode if stored.topic == "event" else game()[3]
        return Happened(CAMPAIGN, stored.originator_version, decode(stored.state))


class Recorded(DomainEvent):
    """As the library comes: its own event class, mapper and JSON transcoder."""

    event: dict


def application(path, tuned):
    env = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path), "ORIGINATOR_ID_TYPE": "text"}
    if tuned:
        env |= {"MAPPER_TOPIC": f"{__name__}:TunedMapper", "IS_SNAPSHOTTING_ENABLED": "y"}
    return Application(env)


def fill(path, events, tuned):
    app, (rules, *_) = application(path, tuned), game()
    if not tuned:
        app.events.put(
            [
                Recorded(UUID(int=1), n, Recorded.create_timestamp(), msgspec.to_builtins(e))
                for n, e in enumerate(events, 1)
            ]
        )
        return
    state, happened = rules.new_state(), [Happened(CAMPAIGN, n, event) for n, event in enumerate(events, 1)]
    app.events.put(happened)
    for each in happened:
        rules.fold.evolve(state, (each.event,))
        if each.originator_version % SNAPSHOT_EVERY == 0:
            app.snapshots.put([Happened(CAMPAIGN, each.originator_version, state)])


def rebuild(app, tuned):
    rules, event_type, app.mapper.decode, _ = game()
    state = rules.new_state()
    if tuned:
        rules.fold.evolve(state, (each.event for each in app.events.get(CAMPAIGN)))
    else:
        stored = [each.event for each in app.events.get(UUID(int=1))]
        rules.fold.evolve(state, msgspec.convert(stored, list[event_type]))
    return state


def append(app):
    """Open, load the state from its snapshot, append one event, and print."""
    from rosebook.events.blue_rose.events import Damaged

    rules, _, app.mapper.decode, _ = game()
    last = next(app.snapshots.get(CAMPAIGN, desc=True, limit=1))
    state, later = last.event, list(app.events.get(CAMPAIGN, gt=last.originator_version))
    new = Happened(CAMPAIGN, (later or [last])[-1].originator_version + 1, Damaged("@2", 0))
    rules.fold.evolve(state, [each.event for each in (*later, new)])
    app.events.put([new])
    print(state.characters["@2"].health)


def bare_append(app):
    """The least that it can do: open, append one event and print, with no state and none of our code."""
    app.mapper.decode = msgspec.json.decode
    last = next(app.events.get(CAMPAIGN, desc=True, limit=1)).originator_version
    app.events.put([Happened(CAMPAIGN, last + 1, {"type": "damaged", "who": "@2", "amount": 0})])
    print(last + 1)


if __name__ == "__main__":
    path, kind, job = sys.argv[1:]
    app = application(path, kind == "tuned")
    if job == "rebuild":
        print(len(rebuild(app, kind == "tuned").characters))
    else:
        {"append": append, "bare": bare_append}[job](app)
