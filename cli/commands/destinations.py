"""What the commands that write an export or a page share."""

import os

from ...core import Refusal
from ...core.prose import quoted
from ..framework.params import flag

FORCE = flag("--force", "Replace the file, whatever would be lost. A campaign is never replaced.")
# The endings that name each format. The first is the usual one.
ENDINGS = {
    "jsonl": (".jsonl", ".ndjson"),
    "csv": (".csv",),
    "sqlite": (".sqlite", ".sqlite3", ".db"),
    "html": (".html", ".htm"),
}
_ALSO_FITTING = {"jsonl": (".json", ".txt"), "csv": (".txt",)}
# Those by which a computer would hand the file to a program that cannot read it. Any other is the user's affair.
_OTHER_ENDINGS = """
    .pdf .ps .epub .md .markdown .rst .tex .txt .text .rtf .doc .docx .odt .pages .ppt .pptx .tsv .xls .xlsx .ods
    .numbers .parquet .sql .json .toml .xml .yaml .yml .gif .jpeg .jpg .png .svg .webp .7z .bz2 .gz .tar .xz .zip
"""
_INSTEAD = {
    ".pdf": "For a PDF, write the page of `report` or `sheet`, and print that from a browser.",
    ".md": "`rosebook recap` gives a session in Markdown.",
    ".xlsx": "Excel opens a csv export.",
}


def format_named_by(path: str) -> str | None:
    ending = os.path.splitext(path)[1].lower()
    return next((format for format, endings in ENDINGS.items() if ending in endings), None)


def check_ending(path: str, format: str) -> None:
    """Refuse a name that promises another format than the file would have."""
    stem, ending = os.path.splitext(path)
    ending = ending.lower()
    if ending in (*ENDINGS[format], *_ALSO_FITTING.get(format, ())):
        return
    if format_named_by(path) or ending in _OTHER_ENDINGS.split():
        raise Refusal(
            f"{path} would hold {format}, which is not what {ending} stands for.",
            f"Write -o {quoted(stem + ENDINGS[format][0])}. {_INSTEAD.get(ending, '')}".strip(),
        )
