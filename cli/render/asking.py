"""A view for a question to the read model, which shows its progress if it has much to read first."""

from typing import Any

from ...core.queries.view import View
from ..framework.app import App
from . import output


def read_view(app: App, **point: Any) -> View:
    view = app.campaign.view(**point)
    if not view.as_played and output.wants_bar(view.head):
        with output.progress("Reading the story", view.model.unread()) as progress:
            view.model.catch_up(progress)
    return view
