"""Telling a text's format, and reading its records."""

import os
import re
from collections.abc import Iterator

from ...rules.importer import Record
from . import csv, json_toml
from .records import Columns

MOST_BYTES = 2_000_000


def format_of(source: str, text: str) -> str:
    """`json`, `toml` or `csv`: by the file's ending, or else by how the text looks."""
    ending = os.path.splitext(source)[1][1:].lower()
    if ending in ("json", "toml", "csv"):
        return ending
    if re.match(r"\s*+(\{|\[\s*+\{)", text):
        return "json"
    return "toml" if re.search(r"^(?!sep=)[\w-]++ *+=", text, re.MULTILINE) else "csv"


def records(source: str, text: str, columns: Columns) -> Iterator[Record]:
    match format_of(source, text):
        case "json":
            return json_toml.records(json_toml.from_json(text), columns)
        case "toml":
            return json_toml.records(json_toml.from_toml(text), columns)
    return csv.records(text, columns)
