"""Trying any command from a seat, beyond the moves that its page offers."""

from rosebook.cli.framework import root
from rosebook.cli.framework.app import App


def record_words(campaign, seat, words):
    """Record a command's long form within a seat's limits. Returns the entry's number."""
    context = root.parse(App(campaign, files=False), words, short=False)
    fields, remarks = context.command.typed(context)
    return campaign.seats().record(seat, context.command.build(fields), **remarks)
