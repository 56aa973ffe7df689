"""The `eventsourcing` library on SQLite, holding the same events and folding them with the same code.

It is in the fastest form that its public interface allows, with one event to a row: a string for the aggregate's id,
no timestamps, snapshots, and its recorder read directly, past its mapper, into one call of msgspec. It is given only
the events that stand, with no corrections to look through and no players' view to keep.

    python peer.py      appends one event to the file peer.db
"""

# ruff: noqa: E402
import gc

gc.set_threshold(100_000)  # as Rosebook does, before its imports

import os

import msgspec
from eventsourcing.application import Application
from eventsourcing.persistence import StoredEvent
from rosebook.core.history.codec import Codec
from rosebook.core.rules.game import load

ID = "campaign"
SNAPSHOT_EVERY = 400


def stored(version, value):
    return StoredEvent(ID, version, "", msgspec.json.encode(value))


class Peer:
    def __init__(self, folder):
        env = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": f"{folder}/peer.db"}
        app = Application(env | {"ORIGINATOR_ID_TYPE": "text", "IS_SNAPSHOTTING_ENABLED": "y"})
        self.app, self.events, self.snapshots = app, app.recorder, app.snapshots.recorder
        self.game = load("blue-rose")
        self.codec = Codec(self.game)

    def fill(self, events):
        self.events.insert_events([stored(version, event) for version, event in enumerate(events, 1)])
        state, version = self.game.new_state(), len(events) - len(events) % SNAPSHOT_EVERY
        self.game.fold.evolve(state, events[:version])
        self.snapshots.insert_events([stored(version, state)])

    def read(self, after=0):
        rows = self.events.select_events(ID, gt=after)
        return msgspec.json.decode(b"[%b]" % b",".join([row.state for row in rows]), type=list[self.codec.event_type])

    def rebuild(self, without=0):
        """The state from the whole log, or from all but the event of one version."""
        state, events = self.game.new_state(), self.read()
        if without:
            del events[without - 1]
        self.game.fold.evolve(state, events)
        return state

    def append(self):
        """Load the state from its snapshot, and append one event."""
        from rosebook.events.blue_rose.events import Damaged

        [last] = self.snapshots.select_events(ID, desc=True, limit=1)
        state, events = self.codec.state.decode(last.state), [*self.read(last.originator_version), Damaged("@2", 0)]
        self.game.fold.evolve(state, events)
        self.events.insert_events([stored(last.originator_version + len(events), events[-1])])
        return state.characters["@2"].health


if __name__ == "__main__":
    print(Peer(".").append(), flush=True)
    os._exit(0)  # nor does Rosebook tear the interpreter down
