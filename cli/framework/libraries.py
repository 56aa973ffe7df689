"""Importing click and msgspec without the modules that they load, but seldom use: an eighth of a command's time."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

# These serve only help, JSON schemas and other formats than JSON.
DEFERRED = ("inspect", "textwrap", "msgspec.inspect", "msgspec.msgpack", "msgspec.toml", "msgspec.yaml")
# The live table's libraries bring this along. msgspec takes it if it is there, but our types need only `typing`.
OPTIONAL = ("typing_extensions",)


class _Deferred(ModuleType):
    """A stand-in for a module, which imports the real one when anything is asked of it."""

    def __getattr__(self, name: str) -> Any:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), name)


def load() -> None:
    """Import the two libraries. Whatever is imported afterwards gets the real modules."""
    stand_ins: dict[str, Any] = {name: _Deferred(name) for name in DEFERRED} | dict.fromkeys(OPTIONAL)
    for name, stand_in in stand_ins.items():
        sys.modules.setdefault(name, stand_in)
    try:
        import_module("msgspec")
        import_module("click")
    finally:
        for name, stand_in in stand_ins.items():
            if sys.modules.get(name, ...) is stand_in:
                del sys.modules[name]
