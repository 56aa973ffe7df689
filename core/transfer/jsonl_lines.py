"""One line of a jsonl export: an entry, with its parts exactly as they are stored."""

from typing import Annotated, Any

from msgspec import Meta, Raw, Struct, defstruct, structs

from ...events.entry import Changes, Check, Links, Remarks, Rolled, Workings
from ..history.codec import Codec
from ..store.database import FORMAT
from ..store.row import Row

_ABSENT = Raw()


class JsonLine(Struct, omit_defaults=True, forbid_unknown_fields=True, kw_only=True, gc=False):
    entry: Annotated[int, Meta(ge=1)]
    time: Annotated[str, Meta(description="When it was recorded: ISO 8601, with its offset.")]
    command: Raw
    events: Raw
    links: Raw = _ABSENT
    changes: Raw = _ABSENT
    alters: Annotated[int, Meta(ge=1, description="The earliest entry whose place in the story it changes.")] = 0
    secret: bool = False
    remarks: Raw = _ABSENT
    dice: Raw = _ABSENT
    checks: Raw = _ABSENT
    workings: Raw = _ABSENT
    hash: Annotated[str, Meta(description="SHA-256 over the hash before, and this line's parts as written.")]
    format: Annotated[int, Meta(description="On the first line only: the format of the release that wrote it.")] = 0
    seal: Annotated[str, Meta(description="On the last line only, so that a lost end shows.")] = ""
    stamp: Annotated[str, Meta(description="On the last line only: how Rosebook knows its own unedited file.")] = ""


_PARTS = tuple(field.name for field in structs.fields(JsonLine) if field.type is Raw)


def line_of(row: Row) -> JsonLine:
    return JsonLine(
        entry=row.n,
        time=row.time.decode(),
        alters=row.alters or 0,
        secret=bool(row.secret),
        hash=row.hash.decode(),
        format=FORMAT if row.n == 1 else 0,
        **{part: Raw(stored) for part in _PARTS if (stored := getattr(row, part)) is not None},  # type: ignore[arg-type]
    )


def row_of(line: JsonLine) -> Row:
    """Without its sums."""
    parts: dict[str, Any] = {part: bytes(raw) for part in _PARTS if (raw := getattr(line, part))}
    return Row(line.entry, line.time.encode(), alters=line.alters or None, secret=line.secret or None, **parts)


def entry_type(codec: Codec) -> Any:
    """A line of one game, with a type for each part. Imports are checked against it, and the schema describes it."""
    event, play = codec.event_type, codec.play_type
    parts: dict[str, Any] = {
        "command": codec.command_type,
        "events": tuple[event, ...],  # type: ignore[valid-type]
        "links": Links,
        "changes": Changes[event],  # type: ignore[valid-type]
        "remarks": Remarks,
        "dice": dict[str, Rolled],
        "checks": tuple[Check, ...],
        "workings": tuple[Workings[play], ...],  # type: ignore[valid-type]
    }
    empty = {"links": Links(), "changes": Changes(), "remarks": Remarks(), "dice": {}, "checks": (), "workings": ()}
    fields: list[Any] = [
        (each.name, parts.get(each.name, each.type), *([] if each.required else [empty.get(each.name, each.default)]))
        for each in structs.fields(JsonLine)
    ]
    return defstruct("Entry", fields, kw_only=True, forbid_unknown_fields=True, gc=False)
