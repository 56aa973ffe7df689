"""Lantern's commands."""

from ..framework.registry import GameCommands

COMMANDS = GameCommands("Lantern", {"Play": {"lantern.commands": "dare"}}, examples=("add Moth nerve=1 light=4",))
