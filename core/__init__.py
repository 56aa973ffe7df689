"""Rosebook's Python API. See docs/api.md."""

from .campaign import Campaign
from .errors import DamagedFile, FileTrouble, Overrulable, Refusal
from .recording.receipt import Receipt

__all__ = ["Campaign", "DamagedFile", "FileTrouble", "Overrulable", "Receipt", "Refusal"]
