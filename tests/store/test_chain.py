"""The hash chain, worked out from its description in docs/format.md alone."""

import sqlite3
from contextlib import closing
from hashlib import sha256

COLUMNS = "n, time, command, events, links, changes, alters, secret, remarks, dice, checks, workings"


def test_the_chain_is_as_the_manual_says(table):
    table.given("test Aria dex --why Sneaking --secret\namend 6 --tn 9")
    previous = ""
    with closing(sqlite3.connect(table.path)) as db:
        for *values, stored in db.execute(f"SELECT {COLUMNS}, hash FROM entries ORDER BY n"):
            parts = [None if value is None else str(value).encode() for value in (previous, *values)]
            previous = sha256(b"".join(b"-" if p is None else b"%d:%b" % (len(p), p) for p in parts)).hexdigest()
            assert previous == stored
    assert table.campaign.seal == f"7-{previous[:12]}"
