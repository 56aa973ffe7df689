"""Calling for a roll."""

from ..commands.calls import DIFFICULTY, call_command

call = call_command(
    "an attribute or fortune. Each player brings their own skill",
    "call party fortune --difficulty -2 --hide-tn",
    DIFFICULTY,
)
