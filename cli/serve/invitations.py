"""A table's links as people get them: in the terminal, and as QR codes."""

import io
from collections.abc import Iterable, Iterator
from typing import Any

import segno
from msgspec import Struct

from ...core.rules import names
from ..render import output
from .hub import Hub
from .tokens import NARRATOR, PLAYERS


class Invitation(Struct):
    """One link, and whom it is for."""

    holder: str
    name: str
    link: str

    @property
    def picture(self) -> str:
        return segno.make_qr(self.link).svg_data_uri(scale=6, light="#fff")

    def code(self) -> list[str]:
        drawn = io.StringIO()
        segno.make_qr(self.link).terminal(drawn, border=2, compact=True)
        return drawn.getvalue().splitlines()


class Invitations:
    """Every link of a table. `addresses` are this machine's, the likeliest first. A `url` takes their place."""

    def __init__(self, hub: Hub, addresses: list[str], port: int, lan: bool, url: str = "") -> None:
        self.hub, self.addresses, self.url = hub, addresses, url
        self.local = f"http://{addresses[0]}:{port}"
        self.shared = lan or bool(url)  # whether other devices can use the links

    def all(self) -> list[Invitation]:
        holders = {NARRATOR: "Narrator", PLAYERS: "Shared screen"}
        holders |= {id: hero.name for id, hero in self.hub.renderer.heroes.items()}
        site, tokens = self.url or self.local, self.hub.tokens.by_holder
        return [Invitation(holder, name, f"{site}/{tokens[holder]}/") for holder, name in holders.items()]

    def renew(self, typed: Iterable[str]) -> None:
        choices = {each.name: [each.holder] for each in self.all()[2:]}
        choices |= {NARRATOR: [NARRATOR], PLAYERS: [PLAYERS], "all": list(self.hub.tokens.by_holder)}
        self.hub.tokens.keep((), [holder for name in typed for holder in names.pick(name, choices, "link")])

    def data(self) -> dict[str, Any]:
        narrator, players, *seats = self.all()
        return {"narrator": narrator.link, "players": players.link, "seats": {each.name: each.link for each in seats}}

    def lines(self) -> Iterator[str]:
        invitations = self.all()
        for each in invitations[2:] if self.shared else ():
            yield from (f"{each.name}'s seat", *each.code(), "")
        yield from ("The table is open. Keep the Narrator's link to yourself.", "")
        yield from output.table([[each.name, each.link] for each in invitations], "  ")
        yield ""
        if self.url:
            yield f"The links work while your tunnel or proxy passes {self.url} on to {self.local}."
        elif not self.shared:
            yield "Only this computer can connect. For phones and their QR codes, run `rosebook serve --lan`."
        elif others := self.addresses[1:]:
            yield f"If a phone cannot connect, this computer is also {' and '.join(others)}."
        yield "Ctrl-C closes it."
