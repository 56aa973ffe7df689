"""Calling for a roll."""

from ..commands.calls import call_command
from .options import tn

call = call_command("an ability, a focus, fatigue or corruption", "call party perception --tn 13 --hide-tn", tn())
