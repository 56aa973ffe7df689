"""An open campaign file, followed when a copy takes its place."""

from contextlib import closing
from typing import TYPE_CHECKING, Self

from .clock import Clock, system_clock
from .errors import DamagedFile
from .history.codec import Codec
from .history.opening import game_of, open_database
from .history.story import Story
from .history.timeline import Timeline
from .rules import game as games
from .rules.ruling import Die
from .store.database import Database
from .store.log import Log
from .store.own_entries import OwnEntries
from .store.snapshots import SnapshotStore
from .store.sqlite_errors import Replaced

if TYPE_CHECKING:
    from .recording.recorder import Recorder
    from .recording.writer import Writer
    from .store.cache_file import CacheFile
    from .store.kept_backups import KeptBackup


class Lost(list[int]):
    """The entries that a program recorded, and that the copy which replaced its file lacks.

    `backup` is the last one kept of that file, if the copy lacks its end too. It `merges` unless the copy is
    another campaign.
    """

    backup: "KeptBackup | None" = None
    merges = False


class CampaignFile:
    """The part of `Campaign` that holds the file, and all that remembers anything of its log.

    Each call works on the file that is at the path now. Whenever that is a copy which lacks entries seen before,
    `replacements` gains a list: those of them that this object recorded.
    """

    def __init__(self, db: Database, game: games.Game, die: Die, clock: Clock = system_clock) -> None:
        self.path, self._die, self.clock = db.path, die, clock
        self.replacements: list[Lost] = []
        self._own_entries = OwnEntries()
        self._caches: dict[str, CacheFile] = {}
        self._attach(db, game)

    def _attach(self, db: Database, game: games.Game) -> None:
        """Start on a log. All that remembers anything of it is made here, so that nothing outlives it."""
        self.game = game
        self._log, self._snapshot_store, self._codec = Log(db), SnapshotStore(db, game.fold_version), Codec(game)
        self._made_recorder: Recorder | None = None

    @property
    def _recorder(self) -> "Recorder":
        """The recorder, made when first needed: importing it would add 2 ms to a command that only reads."""
        if self._made_recorder is None:
            from .recording.recorder import Recorder
            from .recording.writer import Writer

            writer = Writer(self._log, self._snapshot_store, self._codec, self._own_entries, lambda: self.clock())
            self._made_recorder = Recorder(writer, self._die)
        return self._made_recorder

    @property
    def _writer(self) -> "Writer":
        return self._recorder.writer

    def follow(self) -> None:
        """Take up the file that is at the path now. Every other method starts with this."""
        old = self._log.db
        try:
            old.refresh()
        except Replaced:
            old.close()
            with closing(open_database(self.path, old.location)) as db:
                game = game_of(db)
                self.replacements.append(self._lost_from(Log(db)))
            self._attach(db, game)
        except DamagedFile as damage:
            raise DamagedFile(f"{damage.message} If it is still being copied, wait and try again.") from None

    def _lost_from(self, copy: Log) -> Lost:
        from .store.kept_backups import KeptBackups

        lost = Lost(self._own_entries.take_missing(copy))
        for last in KeptBackups(copy.db.location).all()[-1:]:
            if copy.tip(last.entries).seal != last.seal:
                lost.backup, lost.merges = last, copy.row(1).hash.decode().startswith(last.campaign)
        return lost

    @property
    def in_batch(self) -> bool:
        """Whether what is recorded now waits for the end of a batch to reach the disk."""
        return self._log.db.in_transaction

    def close(self) -> None:
        """Let go of the file, as Windows requires before it can be replaced. A later call opens it again."""
        self._log.db.close()
        for cache in self._caches.values():
            cache.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def entries(self) -> int:
        """The number of the latest entry, whoever recorded it."""
        self.follow()
        return self._log.tip().n

    @property
    def id(self) -> str:
        """Entry 1's hash, which every copy of this campaign shares."""
        self.follow()
        return self._log.row(1).hash.decode()

    @property
    def seal(self) -> str:
        self.follow()
        return self._log.tip().seal

    def _timeline(self, players: bool = False) -> Timeline:
        self.follow()
        return Timeline(Story(self._log, self._codec, self._log.tip().n, players=players), self._snapshot_store)
