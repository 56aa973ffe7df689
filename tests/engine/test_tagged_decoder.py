"""A decoder that learns structs as they turn up must agree with one that knows them all."""

import random

import msgspec
import pytest
from rosebook.core.history.codec import Codec
from rosebook.core.rules.game import load

COMMANDS = [
    b'{"type":"note","text":"\\"type\\":\\"undo\\""}',
    b'{"type":"next"}',
    b'{ "type" : "scene", "title": "spaced"}',
    b'{"type":"undo","entries":[3]}',
    b'{"type":"amend","entry":3,"command":{"type":"damage","who":"@2","amount":"3"}}',
    b'{"type":"insert","entry":3,"command":{"type":"heal","who":"@2","amount":"3"}}',
    b'{"type":"insert","entry":3,"command":{"type":"undo"}}',
    b'{"type":"no-such-tag"}',
    b'{"type":"note","text":3}',
    b'{"system":"arc","name":"no tag"}',
    b'{"type":"note"',
]


def outcome(decoder, stored):
    try:
        return decoder.decode(stored)
    except msgspec.DecodeError as error:
        return str(error)


@pytest.mark.parametrize("seed", range(20))
def test_it_reads_and_refuses_the_same_in_any_order(seed):
    codec = Codec(load("blue-rose"))
    whole = msgspec.json.Decoder(codec.command_type)
    order = random.Random(seed).sample(COMMANDS, len(COMMANDS))
    found = [outcome(codec.command, stored) for stored in order]
    assert found == [outcome(whole, stored) for stored in order]
    assert sum(isinstance(each, str) for each in found) == 5
