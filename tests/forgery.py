"""Exports whose entries have been changed, and whose hashes have been worked out afresh."""

import json

import msgspec
from rosebook.core.store.row import Tip
from rosebook.core.transfer.jsonl_lines import JsonLine, row_of


def forged(entries):
    tip, lines = Tip(), []
    for entry in entries:
        try:
            tip = row_of(msgspec.json.decode(json.dumps(entry), type=JsonLine)).link(tip).tip
        except msgspec.DecodeError:
            tip = Tip(tip.n + 1)
        seal = {"seal": tip.seal} if "seal" in entry else {}
        lines.append(json.dumps(entry | {"hash": tip.hash.decode()} | seal) + "\n")
    return "".join(lines).encode()
