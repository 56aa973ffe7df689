"""Calling for a roll."""

from ..commands.calls import DIFFICULTY, call_command

call = call_command(
    "a skill, with an Approach or leaving that to each player", "call party focus --difficulty -1 --hide-tn", DIFFICULTY
)
