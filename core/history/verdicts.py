"""Judging a slot again, and comparing its consequences with those stored."""

from collections.abc import Iterable, Sequence
from hashlib import sha256

from ...events.base import Command, Event, followed
from ...events.common import Begin, CharacterAdded, SubjectAdded
from ...events.entry import EVERYONE, Links
from ...projections.records import BESTIARY
from ...projections.state import AnyState
from ..errors import Clash, Overrulable, Refusal
from ..rules import common, people
from ..rules.game import Game
from ..rules.ruling import AnyRuling, Die, Objection, Ruling
from .causes import StoryResults
from .codec import encode
from .story import Slot, Story
from .upcasts import upcast_dice

IMPOSSIBLE = "impossible"
CLASH = "clash"
UNROLLED = "unrolled"
_ADDED = (CharacterAdded, SubjectAdded)


def fits(game: Game, follow_up: Command, action: Command) -> bool:
    """Whether a follow-up still fits its action, which may have been amended into something else."""
    if not isinstance(action, game.revisable):
        return False
    if (who := people.actor(follow_up)) and who == people.actor(action):
        return True
    return not set(people.named(follow_up)).isdisjoint(people.named(action)) or _for_several(action)


def _for_several(command: Command) -> bool:
    """Whether its characters are not all named: it has a word for several, or an empty cast for the party."""
    return bool(people.plurals(command)) or getattr(command, "cast", None) == ()


def creates(events: Iterable[Event], id: str) -> bool:
    """Whether these events, of the entry that an id is numbered for, create that thing."""
    return any(id in (getattr(each, "id", ""), *(each.introduces() or ())[:1]) for each in events)


def marked_secret(story: Story, n: int) -> bool:
    """Whether a slot was recorded or amended with --secret, revealed since or not."""
    overlay = story.at(n)
    if n in overlay.changes and overlay.changes[n].secret:
        return True
    return n in overlay.remarks and any(overlay.changes[by].secret for by in overlay.amendments(n))


def revises(game: Game, command: Command) -> bool:
    return bool(followed(command)) and game.revises(command)


def follow_ups(story: Story, n: int, action: Command, skim: bool = False) -> list[tuple[int, Command]]:
    """The follow-ups that an action is decided with."""
    game, found = story.codec.game, []
    for entry in story.follow_ups(n):
        command = story.asked(entry, skim)
        if revises(game, command) and fits(game, command, action):
            found.append((entry, command))
    return found


def waive(objections: Sequence[Objection], overrule: bool) -> list[str]:
    """Refuse a command that has just been typed, unless the Narrator overrules."""
    if objections and not overrule:
        raise Overrulable(objections[0].message, objections[0].hint)
    return [objection.kind for objection in objections]


def links(ruling: AnyRuling, command: Command, waived: Iterable[str] = ()) -> Links:
    uses = tuple(dict.fromkeys((*people.named(command), *ruling.uses)))
    reads = tuple(sorted(set(ruling.reads).difference(uses)))
    if EVERYONE in reads:
        reads = (EVERYONE, *(key for key in reads if key.startswith(BESTIARY)))
    return Links(uses, reads, tuple(sorted(set(waived))), people.causes(command))


def consequences(events: Iterable[Event], state: AnyState) -> list[Event]:
    """Consequences without totals. What befell someone who is no longer in the story is none."""
    present = (
        event
        for event in events
        if (who := getattr(event, "who", None)) is None or state.exists(who) or type(event) in _ADDED
    )
    return [part for event in present if (part := event.consequences()) is not None]


def _effects(events: Iterable[Event], state: AnyState) -> list[Event | None]:
    return [state.effect_of(event) for event in consequences(events, state)]


class Case:
    """A slot's command, follow-ups and dice, ready to be judged on any state."""

    def __init__(self, story: Story, slot: Slot, *, skim: bool = False) -> None:
        self.story, self.slot = story, slot
        workings = self.workings = story.workings(slot.n, slot.by, skim)
        self.command, self.dice = workings.command, upcast_dice(story.codec.game, workings)
        self.follow_ups: Sequence[tuple[int, Command]] = (
            follow_ups(story, slot.n, self.command, skim) if slot.by != slot.n else ()
        )

    def judge(
        self, state: AnyState, die: Die | None = None, results: people.Results | None = None, reports: bool = False
    ) -> AnyRuling:
        """Decide the slot again. A refusal becomes an objection, and those overruled at the time are left out.

        The tests that it rests on have the results of its own story, unless others are given.
        Only if it `reports` is the ruling's `result` complete.
        """
        n, story = self.slot.n, self.story
        results = results or (StoryResults(story) if self.slot.links.causes else people.no_results)
        ruling: AnyRuling = Ruling(state, n, die, self.dice, self.follow_ups, marked_secret(story, n), results, reports)
        try:
            if type(self.command) is Begin:
                ruling.emit(*self.slot.events)
            else:
                common.decide(self.story.codec.game, ruling, self.command)
        except Refusal as refusal:
            kind = CLASH if isinstance(refusal, Clash) else IMPOSSIBLE
            ruling.objections = [Objection(kind, refusal.message, refusal.hint)]
        if ruling.objections and (waived := self.slot.links.waived):
            ruling.objections = [each for each in ruling.objections if each.kind not in waived]
        return ruling

    def differs(self, ruling: AnyRuling) -> bool:
        """Whether a judgement is neither the stored verdict nor one that was accepted.

        One that needs a die that nobody has rolled may be anything, so it differs.
        """
        stored, state = self.slot.events, ruling.state
        if not (ruling.objections or ruling.guessed) and (
            tuple(ruling.events) == stored or _effects(ruling.events, state) == _effects(stored, state)
        ):
            return False
        accepted = {*accepted_verdicts(self.story, self.slot.n), self.slot.links.accepted}
        return not (any(accepted) and digest(ruling) in accepted)


def accepted_verdicts(story: Story, n: int) -> list[str]:
    """The digests that standing entries have accepted for a slot."""
    return [(changes.accepts or {}).get(n, "") for _, changes in story.at(n).remarks_on(n)]


def verdict(ruling: AnyRuling) -> Sequence[str | Event]:
    if ruling.objections:
        return sorted({each.kind for each in ruling.objections})
    return [*consequences(ruling.events, ruling.state), *([UNROLLED] if ruling.guessed else [])]


def digest(ruling: AnyRuling) -> str:
    return digest_of(verdict(ruling))


def digest_of(verdict: Sequence[str | Event]) -> str:
    return sha256(encode(verdict)).hexdigest()[:16]
