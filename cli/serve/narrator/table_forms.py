"""The forms that start a fight and end a session, which each have more to say than their commands."""

from collections.abc import Iterable, Iterator

from ....core import Overrulable
from ....core.errors import Hint
from ....core.prose import listed, numbered
from ..forms.command_forms import CommandForm
from ..forms.values import parts


class FightForm(CommandForm):
    """The start of a fight. It opens with the party in it, so the foes are easily forgotten."""

    def record(self) -> Iterable[str]:
        field, cast = next(iter(self.fields)), self.view.state.characters
        named = (*self.filled.get(field, ()), *parts(self.filled, field))
        fighters = {id for name in named for id in self.app.campaign.members(name)}
        whole_party = "party" in named or fighters >= {each.id for each in cast.heroes() if not each.gone}
        if fighters and whole_party and fighters <= set(cast.hero_ids) and "overrule" not in self.filled:
            raise Overrulable("Nobody is fighting the party.", Hint("Choose their foes too.", field=field))
        return super().record()


class SessionEndForm(CommandForm):
    """The end of a session, with its seal, its backup and its loose ends."""

    def record(self) -> Iterator[str]:
        told = self._invoke(self.filled).data()
        yield "The session has ended, but no backup could be kept." if told.get("backup_error") else "A backup is kept."
        yield (
            f"The log's seal is {told['result']['seal']}. Post it to the group: "
            "with it, anyone can check later that nothing up to here was altered."
        )
        if names := [each["name"] for each in told["loose_ends"]["unrevealed"]]:
            yield f"Still secret, after acting in the open: {listed(names)}."
        if ripples := told["loose_ends"]["ripples"]:
            yield f"Ripples are still open at {numbered(ripples)}."
