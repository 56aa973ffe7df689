"""Rolling one ability test, with all that bears on it, and judging it."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from ...events.base import Faces
from ...events.blue_rose import commands as c
from ...events.blue_rose import events as e
from ...events.entry import Called, Check, Modifier
from ...projections.blue_rose.action_time import TAGS
from ...projections.blue_rose.hero import Hero
from .. import names
from ..errors import Refusal, counted, quoted
from .focuses import Ask
from .sheet import DIFFICULTIES, Rose

FOCUS, IMPROVED_FOCUS = 2, 3
DEGREE_LEVEL = 6  # from here on a focus raises the degree of success
PLAIN = c.Rolling()


class Attempt(Struct, gc=False):
    """A test that has been rolled. `success` and `against` are filled in once it is judged."""

    hero: Hero
    ask: Ask
    kind: str
    total: int
    drama: int | None
    doubles: bool
    faces: Faces
    origin: str
    modifiers: Sequence[Modifier]
    focus: int = 0
    dropped: Faces = ()
    held: tuple[str, ...] = ()
    target: str | None = None
    success: bool | None = None
    against: int | None = None
    points: int = 0
    boost: int = 0  # to the Outcome

    @property
    def hopeless(self) -> bool:
        return self.ask.required and not self.focus

    @property
    def degree(self) -> int | None:
        if self.success is False or self.drama is None:
            return None
        return self.drama + (self.focus if self.hero.level >= DEGREE_LEVEL else 0)

    @property
    def outcome(self) -> int | None:
        return None if self.against is None else self.total - self.against + self.boost

    def judge(self, tn: int | None) -> "Attempt":
        self.against = tn
        self.success = False if self.hopeless else None if tn is None else self.total >= tn
        return self

    def beats(self, other: "Attempt") -> bool:
        """A tie goes to the higher Drama Die and then the higher ability. It stands if a die is not known."""
        if self.hopeless or other.hopeless:
            return not self.hopeless
        if self.total != other.total:
            return self.total > other.total
        return self.drama is not None and other.drama is not None and self.rank > other.rank

    @property
    def rank(self) -> tuple[int, int, int]:
        return self.total, self.drama or 0, self.hero.score(self.ask.ability)


def target_number(ruling: Rose, tn: int | str | None) -> int | None:
    if isinstance(tn, str):
        return ruling.state.number("tn-" + names.match(tn, DIFFICULTIES, "difficulty", "Or give a number."))
    return tn


def able(ruling: Rose, hero: Hero, resisting: bool = False) -> None:
    """Object to an act by someone who cannot act. The fallen may still resist."""
    if hero.state != "standing" and (hero.gone or not resisting):
        hint = "If that is a mistake, `rosebook undo N` takes back the entry that did it."
        if not hero.gone:
            hint = f"Healing gets them up: `rosebook heal {quoted(hero.name)} AMOUNT`."
        ruling.object("unable", f"{hero.name} is {hero.state}.", hint)


def attempt(
    ruling: Rose,
    hero: Hero,
    ask: Ask,
    given: c.Rolling,
    kind: str = "test",
    *,
    role: str = "test",
    prefix: str = "",
    target: str | None = None,
    opposed: bool = False,
    modifiers: Iterable[Modifier] = (),
) -> Attempt:
    """Roll a test, and any rerolls bought for it. `prefix` is that of its options: `vs-` for --vs-dice."""
    effects = _effects(ruling, hero, given, TAGS[kind] + ("opposed",) * opposed, target)
    focus = _focus(ruling, hero, ask)
    itemised = [
        Modifier(getattr(hero, ask.ability), ask.ability.capitalize()),
        Modifier(-hero.taint(ask.ability), "corruption"),
        focus,
        Modifier(-hero.fatigue, "fatigue"),
        Modifier(-hero.clumsiness() if ask.ability == "dexterity" else 0, "untrained armour"),
        *modifiers,
        *effects,
    ]
    itemised = [modifier for modifier in itemised if modifier.amount]
    made = _throw(ruling, hero, ask, kind, given, role, prefix, itemised, given.mod)
    for entry, again in ruling.revisions(c.SpendConviction) if ruling.follow_ups else ():
        if again.who == hero.id and (again.roll or "test") == (role if role in ("fatigue", "corruption") else "test"):
            other = _throw(ruling, hero, ask, kind, again, f"reroll #{entry}", "", itemised, given.mod + again.mod)
            worse, made = sorted((other, made), key=lambda each: (each.total, each.doubles, each.drama or 0))
            made.dropped += worse.faces + worse.dropped
    made.focus, made.target = focus.amount, target
    if given.hold:
        made.held = tuple(_named(ruling, hero, given.hold))
    return made


def _focus(ruling: Rose, hero: Hero, ask: Ask) -> Modifier:
    if ask.listed in hero.improved_focuses:
        return Modifier(IMPROVED_FOCUS, "improved focus")
    if ask.listed in hero.focuses:
        return Modifier(FOCUS, "focus")
    for effect in ruling.state.world.effects:
        if effect.who == hero.id and "focus" in effect.bonuses and effect.text == ask.listed:
            return Modifier(FOCUS, effect.source, effect.entry)
    return Modifier(0, "focus")


def _named(ruling: Rose, hero: Hero, typed: Iterable[str]) -> list[str]:
    sources = dict.fromkeys(effect.source for effect in ruling.state.world.effects if effect.who == hero.id)
    return [names.match(name, sources, f"bonus on {hero.name}") for name in typed]


def _effects(ruling: Rose, hero: Hero, given: c.Rolling, tags: Sequence[str], target: str | None) -> list[Modifier]:
    world = ruling.state.world
    if not (world.effects or given.use or given.hold):
        return []
    used, held = _named(ruling, hero, given.use), _named(ruling, hero, given.hold)
    earlier = {m for check in ruling.checks if check.who == hero.id for m in check.modifiers}
    found = []
    for effect in world.in_force(hero.id, target):
        modifier = Modifier(sum([effect.bonuses.get(tag, 0) for tag in tags]), effect.source, effect.entry)
        wanted = effect.source in used if effect.offered else effect.source not in held
        if wanted and modifier.amount and not (effect.once and modifier in earlier):
            found.append((effect.alone, modifier))
    stacks = given.mod > 0 or any(modifier.amount > 0 and not alone for alone, modifier in found)
    return [modifier for alone, modifier in found if not (alone and stacks)]


def _throw(
    ruling: Rose,
    hero: Hero,
    ask: Ask,
    kind: str,
    given: c.Rolling,
    role: str,
    prefix: str,
    modifiers: list[Modifier],
    mod: int,
) -> Attempt:
    extra = [Modifier(mod, "modifier")] if mod else []
    if called := ruling.called(role, given.dice, _called(given)):
        # A called-out total has the sheet's modifiers in it already.
        items = [Modifier(called.total, "called out"), *extra]
        return Attempt(hero, ask, kind, called.total + mod, called.drama, called.doubles, (), "called", items)
    rolled = ruling.roll(role, 3, 6, given.dice, hero, f"--{prefix}dice")
    faces, items = rolled.faces, modifiers + extra
    total = sum(faces) + sum([modifier.amount for modifier in items])
    return Attempt(
        hero, ask, kind, total, faces[2], len(set(faces)) < 3, faces, "typed" if rolled.typed else "rolled", items
    )


def _called(given: c.Rolling) -> Called | None:
    if given.total is None:
        if given.drama is not None or given.doubles:
            raise Refusal("--drama and --doubles go with --total.", "Give --total too, or the faces with --dice.")
        return None
    if given.drama is not None and not 1 <= given.drama <= 6:
        raise Refusal(f"The Drama Die cannot show {given.drama}.", "Give --drama a face from 1 to 6.")
    if given.doubles and given.drama is None:
        raise Refusal("Doubles give the Drama Die in stunt points.", "Say what it shows with --drama N.")
    return Called(given.total, given.drama, given.doubles)


def opponents(given: c.Contesting, count: int) -> list[c.Rolling]:
    """How each opponent's roll is given: the faces in order, then the totals."""
    typed = len(given.vs_dice)
    if typed + len(given.vs_total) > count or len(given.vs_mod) > count or len(given.vs_drama) > len(given.vs_total):
        raise Refusal(
            f"There are more --vs- results than opponents ({count}).", "Give one --vs-dice or --vs-total for each."
        )
    totals: list[int | None] = [*[None] * typed, *given.vs_total, *[None] * count]
    dramas: list[int | None] = [*[None] * typed, *given.vs_drama, *[None] * count]
    dice, mods = [*given.vs_dice, *[()] * count], [*given.vs_mod, *[0] * count]
    return [c.Rolling(dice=dice[i], total=totals[i], drama=dramas[i], mod=mods[i]) for i in range(count)]


def compete(sides: Sequence[Attempt], tn: int | None = None) -> Attempt | None:
    """Judge an opposed test, and return its winner."""
    for side in sides:
        others = [other for other in sides if other is not side]
        side.against = max([other.total for other in others] + ([] if tn is None else [tn]))
        side.success = all(side.beats(other) for other in others) and (tn is None or side.total >= tn)
    return next((side for side in sides if side.success), None)


def record(
    ruling: Rose,
    made: Attempt,
    words: tuple[str, str] = ("Success", "Failure"),
    *,
    extra: bool = False,
    what: str = "",
    more: str = "",
) -> Attempt:
    """Note a judged test. An `extra` one neither gives stunt points nor ends them."""
    if made.doubles and made.success is not False and not extra and made.kind in ("test", "attack", "arcana"):
        made.points = made.drama or 0
    says = [] if made.success is None else [words[not made.success]]
    if made.hopeless:
        says.append(f"for want of {made.ask.focus}")
    says += [more] * bool(more) + [counted(made.points, "stunt point")] * bool(made.points)
    hero, tested = made.hero, made.ask.words
    ruling.checks.append(
        Check(
            "test", hero.id, tested, 6, made.faces, made.dropped, tuple(made.modifiers), made.total, made.against,
            made.success, ", ".join(says), made.target, made.origin, drama=True,
        )
    )  # fmt: skip
    what = what or (tested if made.kind == "test" and not extra else "")
    ruling.emit(
        e.Tested(hero.id, ruling.entry, made.kind, made.success, made.points, extra, made.target, what, made.held)
    )
    return made


def carried(made: Attempt, stunt: str) -> Check:
    """One roll held against a second target. It is no new test, so statistics leave it out."""
    says = "Hit" if made.success else "Miss"
    total = (Modifier(made.total, ""),)
    return Check(
        "carried",
        made.hero.id,
        stunt,
        0,
        (),
        (),
        total,
        made.total,
        made.against,
        made.success,
        says,
        made.target,
        "typed",
    )


def report(ruling: Rose, made: Attempt) -> None:
    ruling.result.update(
        total=made.total,
        tn=made.against,
        success=made.success,
        outcome=made.outcome,
        degree=made.degree,
        stunt_points=made.points,
        winner=None,
        dice=made.faces,
        rolled=made.origin == "rolled",
    )
