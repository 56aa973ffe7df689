"""Opening a campaign's file, and finding its game."""

from msgspec.json import Decoder

from ...events.common import Begin
from ..errors import FileTrouble
from ..progress import silent
from ..rules import game as games
from ..store.database import Database
from ..store.log import Log
from ..store.snapshots import SnapshotStore
from .codec import Codec, decode
from .story import Story
from .timeline import Timeline


def open_database(path: str, location: str = "") -> Database:
    return Database(path, location=location, verifies=_verifies)


def game_of(db: Database) -> games.Game:
    system = decode(Decoder(Begin), Log(db).row(1).command, 1).system
    if system not in games.GAMES:
        raise FileTrouble(f"This Rosebook does not know the game '{system}'.", "Upgrade Rosebook.")
    return games.load(system)


def _verifies(db: Database) -> bool:
    from .verify import verify

    game, log = game_of(db), Log(db)
    story, snapshots = Story(log, Codec(game), log.tip().n), SnapshotStore(db, game.fold_version)
    return verify([Timeline(each, snapshots) for each in (story, story.for_players())], None, silent).ok
