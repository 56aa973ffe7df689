"""Tests, stunts and Conviction."""

from collections.abc import Iterator

from ...core.blue_rose.hints import priced, within_reach
from ...core.prose import counted, quoted
from ...core.rules import names
from ...events.blue_rose import commands as c
from ..framework.app import Answer, App
from ..framework.command_types import Group, Recording, Values
from ..framework.fields import Draft, Holds
from ..framework.params import (
    CALLED_DAMAGE,
    DAMAGE_DICE,
    NAME,
    NUMBER,
    WHO,
    argument,
    characters,
    choice,
    flag,
    one_of,
    option,
)
from .answers import stunt_news
from .options import (
    ABILITY_OR_FOCUS,
    CONTESTING,
    HEAL_DICE,
    RANGE,
    RELATIONSHIP,
    ROLL,
    ROLLING,
    STRIKING,
    TARGET,
    hyphenated,
    tn,
)

OPPONENT = Holds("character", "NAME WHAT", choices=characters, then=ABILITY_OR_FOCUS)
BENEFIT = choice(("reroll", "dodge", "surge", "recover", "stabilize", "resist", "other"))


def _sides(typed: Values) -> Values:
    for field in {"what", "stunt"} & typed.keys():
        typed[field] = " ".join(typed[field])
    return typed | {"vs": tuple(c.Side(*side) for side in typed["vs"])} if "vs" in typed else typed


test = Recording(
    "test",
    c.Test,
    """Make an ability test: basic, opposed or advanced.

    WHAT is an ability, a focus, or both: dex, stealth, "Intelligence (Navigation required)".""",
    """test Aria stealth --tn 13 --dice 3,3,5
    test Aria stealth --vs Kel seeing
    test Kel navigation --tn 11 --toward "Cross the marsh" --threshold 15""",
    [
        WHO,
        argument("what", ABILITY_OR_FOCUS, "Ability or focus", nargs=-1, required=True),
        tn(),
        flag("--resist", "It resists or avoids something, so gives no stunt points."),
        option(
            "--vs", OPPONENT, "An opponent, and what they test. Repeat it for more.", "Opponent", nargs=2, multiple=True
        ),
        flag("--contest", "The opponents are acting too, not resisting, so they can win stunt points."),
        option("--toward", NAME.called("TASK"), "Add its degree of success to this advanced test.", "Advanced test"),
        option("--threshold", NUMBER, "What that advanced test takes in all. Give it the first time."),
        *ROLLING,
        *CONTESTING,
    ],
    _sides,
)


def _stunts(draft: Draft) -> list[str]:
    """Those that are affordable now: with the roll's points, and then with a relationship's."""
    _, rows, with_intensity = within_reach(draft.state, draft.actor.id)
    payer = draft.typed.get("intensity")
    payers = names.candidates(payer, with_intensity) if isinstance(payer, str) else with_intensity
    return hyphenated(row.name for row in (*rows, *(row for other in payers for row in with_intensity[other])))


def _affordable(app: App, typed: Values) -> Answer | None:
    if "stunt" in typed:
        return None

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
    _sides,
    _affordable,
    brief=stunt_news,
)

conviction = Group(
    "conviction",
    "Spend or gain Conviction.",
    Recording(
        "spend",
        c.SpendConviction,
        """Spend a point of Conviction.

        BENEFIT is reroll (the last test, keeping the better), dodge, surge (one more action), recover (Health),
        stabilize (the dying clock stops), resist (the urge of Fate), or other. If a reroll makes an action
        succeed, the rolls that then follow can be given with it.""",
        "conviction spend Aria reroll --dice 5,5,6\nconviction spend Aria dodge",
        [
            WHO,
            argument("benefit", BENEFIT),
            option("--roll", "WHICH", "Reroll the fatigue, corruption or courage test that came with an action."),
            *ROLL,
            DAMAGE_DICE,
            CALLED_DAMAGE,
            HEAL_DICE,
            *CONTESTING[:2],
        ],
    ),
    Recording(
        "gain",
        c.GainConviction,
        "Regain a point of Conviction.",
        "conviction gain Aria --for destiny",
        [
            WHO,
            option("--for reason", one_of("destiny", "fate", "reward"), "What earned it. The default is reward."),
            flag("--redeem", "Give a point from Destiny to redemption instead."),
        ],
    ),
)
