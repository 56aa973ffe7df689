"""A backup: a copy of the campaign file that is kept only if it verifies."""

import sqlite3
from collections.abc import Callable
from contextlib import closing

from ..errors import Refusal
from ..history.verify import Verification
from ..store.database import Database
from ..store.files import whole_file
from ..store.log import Log


def backup(db: Database, campaign: str, path: str, verify: Callable[[str, str], Verification]) -> Verification:
    """The verification of a new copy. `verify` takes the copy's path and the seal that it must have."""
    with whole_file(path, as_private_as=campaign) as draft:
        verified = verify(draft, _copy(db, draft))
        if not verified.ok:
            fault = verified.faults[0]
            raise Refusal(f"No copy was made, as it would not be sound. {fault.message}", fault.remedy)
    return verified


def _copy(db: Database, path: str) -> str:
    """The seal of a copy made in one step, since SQLite starts again whenever someone writes between two."""
    if db.connection.in_transaction:
        raise Refusal("A backup cannot be part of a batch.", "Make it afterwards.")
    db.query("BEGIN")
    try:
        seal = Log(db).tip().seal
        with closing(sqlite3.connect(path)) as copy:
            copy.execute("PRAGMA synchronous = OFF")  # it is synced later, when writers need not wait
            db.connection.backup(copy)
    except sqlite3.Error as error:
        raise OSError(str(error)) from None
    finally:
        db.query("ROLLBACK")
    return seal
