"""A decoder that learns a union's structs as their tags turn up."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from msgspec import ValidationError
from msgspec.json import Decoder

from ...events.base import Data

T = TypeVar("T")


class TaggedDecoder(Generic[T]):
    """It decodes and refuses just what `Decoder(shape(kinds))` does.

    Preparing a decoder for all of a game's structs takes milliseconds, and most commands meet only a few of them.
    """

    def __init__(
        self, kinds: Sequence[type[Data]], shape: Callable[[Sequence[type[Data]]], Any], steps: int = 8
    ) -> None:
        """After it has learnt in so many `steps`, it learns all the rest at once."""
        self._shape, self._steps_left = shape, steps
        # With only one struct to choose from, msgspec would not insist on a tag.
        self._known, self._unknown = list(kinds[:2]), list(kinds[2:])
        self._decoder: Decoder[T] | None = None

    def decode(self, stored: bytes) -> T:
        decoder = self._decoder or self._learn(self._tagged_in(stored))
        while True:
            try:
                return decoder.decode(stored)
            except ValidationError:
                if not self._unknown:
                    raise
            self._steps_left -= 1
            found = self._tagged_in(stored) if self._steps_left >= 0 else []
            decoder = self._learn(found or self._unknown)

    def _tagged_in(self, stored: bytes) -> list[type[Data]]:
        """The unknown structs that these bytes seem to hold. A wrong guess costs only time."""
        tags = {part.partition(b'"')[0] for part in stored.split(b'"type":"')}
        return [kind for kind in self._unknown if str(kind.__struct_config__.tag).encode() in tags]

    def _learn(self, kinds: list[type[Data]]) -> Decoder[T]:
        self._known += kinds
        self._unknown = [kind for kind in self._unknown if kind not in kinds]
        self._decoder = Decoder(self._shape(self._known))
        return self._decoder
