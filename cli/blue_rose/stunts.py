"""Stunts."""

from collections.abc import Iterator

from ...core.prose import counted, quoted
from ...core.rules import names
from ...events.blue_rose import commands as c
from ..framework.app import Answer, App
from ..framework.command_types import Recording, Values
from ..framework.fields import PartialCommand
from ..framework.params import CALLED_DAMAGE, NUMBER, WHO, argument, choice, flag, option
from .options import ABILITY_OR_FOCUS, CONTESTING, RANGE, RELATIONSHIP, ROLLING, STRIKING, TARGET, hyphenated, tn


def _stunts(draft: PartialCommand) -> list[str]:
    """Those that are affordable now: with the roll's points, and then with a relationship's."""
    from ...core.blue_rose.stunts.hints import within_reach

    _, rows, with_intensity = within_reach(draft.state, draft.actor.id)
    payer = draft.typed.get("intensity")
    payers = names.candidates(payer, with_intensity) if isinstance(payer, str) else with_intensity
    return hyphenated(row.name for row in (*rows, *(row for other in payers for row in with_intensity[other])))


def _affordable(app: App, typed: Values) -> Answer | None:
    if "stunt" in typed:
        return None
    from ...core.blue_rose.stunts.hints import priced, within_reach  # `show` needs the command, but not the tables

    view = app.campaign.view()
    hero = view.character(typed["who"])
    points, rows, with_intensity = within_reach(view.state, hero.id)

    def lines() -> Iterator[str]:
        yield f"{hero.name} has {counted(points, 'stunt point')}" + (f" for: {priced(rows)}." if rows else ".")
        for other, more in with_intensity.items():
            yield f"  With --intensity {quoted(other)}: {priced(more)}."

    def data() -> Values:
        listed = {
            other: [{"stunt": row.name, "cost": row.cost} for row in more]
            for other, more in {"": rows, **with_intensity}.items()
        }
        return {"stunt_points": points, "stunts": listed.pop(""), "with_intensity": listed}

    return Answer(data, lines)


stunt = Recording(
    "stunt",
    c.Stunt,
    """Buy a stunt with the latest roll, or list what it can buy.

    Short, as `s`: `s mighty 4` is by whoever has the points. The number is the stunt's own dice, or the
    points for a stunt whose cost has a +.

    A target can follow the stunt's name. --dice gives the stunt's own dice: those of Mighty Blow,
    or of the test that it calls for.
    Lightning Attack makes its attack at once if given --target or --dice; otherwise type `attack` next.""",
    """stunt Aria
    stunt Aria speedy-search
    stunt Aria as-you-wish --intensity Kel --text "Bring the child home\"""",
    [
        WHO,
        argument("stunt", choice(_stunts), nargs=-1),
        option("--points", NUMBER, "The points to spend on a stunt whose cost has a +."),
        TARGET,
        option("--intensity", RELATIONSHIP, "The relationship that pays what the roll does not."),
        option("--text", "TEXT", "What happens, in the player's words."),
        option("--focus", ABILITY_OR_FOCUS.called("FOCUS"), "The focus for Stay Aware or Resources at Hand."),
        tn("For Disrupt Arcana: the total of the arcanum to disrupt."),
        flag("--all", "For Lethal Arcana: 1d6 to every target."),
        flag("--hostile", "For New Friends: the target must be won over."),
        RANGE,
        *ROLLING,
        *CONTESTING,
        CALLED_DAMAGE,
        *STRIKING,
    ],
    lambda typed: typed | {"stunt": " ".join(typed["stunt"])} if "stunt" in typed else typed,
    _affordable,
)
