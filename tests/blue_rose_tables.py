"""The manual's tables of Blue Rose, from the rules' own data. Its pages call these through cog."""

from itertools import groupby

from rosebook.core.blue_rose.house_rules import HOUSE_RULES
from rosebook.core.blue_rose.tables.action_table import ACTIONS
from rosebook.core.blue_rose.tables.focuses import FOCUSES
from rosebook.core.blue_rose.tables.stunt_table import STUNTS
from rosebook.events.blue_rose.events import EffectBegan
from rosebook.projections.blue_rose import gear
from rosebook.projections.blue_rose.effect_words import effect_terms
from rosebook.projections.blue_rose.sheets import POSTURES

UNNUMBERED_BONUSES = {"focus": "the `--focus`", "prepared": "a major action held ready"}
STUNT_DOES = {
    "reload": "reloads",
    "topple": "the target is prone, unseated or slowed in the air",
    "disarm": "opposed attack rolls; the weapon flies 1d6 + Strength yards, and takes Ready to pick up",
    "seize": "first in the order, from the next round",
    "befriend": "rolled only with `--hostile`",
    "refund": "gives 1 point more than it takes",
    "amuse": "rolled by the `--target`",
    "disrupt": "against the total of an arcanum on the target, or `--tn`; a success ends it",
}
REACH = {
    "adjacent": "within 2 yards",
    "voice": "within 4 × Communication yards, at least 2",
    "half": "moves half Speed",
    "speed": "moves Speed",
    "double": "moves twice Speed",
    "flight": "moves Flying Speed",
}
ACTION_DOES = {
    "all-out": "+1 damage",
    "charge": "moves half Speed, then +1 to hit",
    "dive": "+1 to hit and to damage",
    "coup-de-grace": "kills the dying or unconscious; at range, against Defense 10",
    "first aid": "TN 11 Intelligence (Healing) heals the Drama Die + Intelligence, once until the next wound; "
    "not on oneself",
    "guard": "`guard-up 2` doubles both",
    "prepare": "ends the turn",
    "press": "needs a melee hit this turn",
    "ready": "ends Disarm",
    "wake": "wakes the unconscious",
    "reload": "costs what the weapon says",
}


def _table(head, rows):
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in (head, *rows)]
    return "\n".join((lines[0], "|---" * len(head) + "|", *lines[1:])) + "\n"


def _sentence(*parts):
    text = "; ".join(filter(None, parts))
    return text[:1].upper() + text[1:]


def _effect(row):
    text = row.text or UNNUMBERED_BONUSES.get(next(iter(row.bonuses)), "")
    terms = {"waits": row.waits, "once": row.once, "offered": row.offered, "target": row.against or None}
    effect = EffectBegan(row.on, "", 0, row.until, row.bonuses, row.clock, text=text, **terms)
    words = effect_terms(effect, {"actor": "the user", "target": "the target"}.get)
    return f"target: {words}" if row.on == "target" else words


def _stunt_effect(row):
    to_all = ", or +1d6 to each target with `--all`" if row.name == "Lethal Arcana" else ""
    return _sentence(
        row.damage and f"+{row.damage}d6 damage{to_all}",
        row.pierces and "armour is halved",
        row.second_target and "the same roll reaches a second target",
        row.outcome and f"+1 Outcome a point, to {row.most}",
        row.fatigue_tn and f"{row.fatigue_tn} to the fatigue TN",
        row.tireless and "no fatigue test",
        row.lasting and "`--lasts` is doubled, or goes 1d6 minutes past the encounter",
        row.test and (f"TN {row.tn} {row.test}" if row.tn else row.test),
        row.contest and " against ".join(row.contest),
        row.effect and _effect(row.effect),
        row.yards and f"{row.yards} yards a point",
        row.grants and f"one more `{'cast' if row.grants == 'arcana' else row.grants}`",
        STUNT_DOES.get(row.does),
    )


def _action_effect(row):
    return _sentence(
        REACH.get(row.reach),
        *map(_effect, row.effects),
        ACTION_DOES.get(row.does if row.style is None else row.style),
        row.first and "not after a major action",
        row.posture and f"then {POSTURES.get(row.posture, row.posture)}",
    )


def _weapon(row):
    quirks = {row.past_shield: "shields count {} less", row.on_foot: "-{} on foot", row.mounted: "-{} when mounted"}
    also = _sentence(
        row.long and f"{row.short}/{row.long} yards, {row.reload} reload",
        *(text.format(HOUSE_RULES[rule].default) for rule, text in quirks.items() if rule),
    )
    return row.name, f"{gear.GROUPS[row.group].capitalize()} ({row.group})", row.damage, also


def focuses():
    return _table(("Ability", "Focuses"), ((ability.capitalize(), names) for ability, names in FOCUSES.items()))


def stunts():
    """A table for each kind of stunt. Those that change no number share its last row."""
    tables = []
    for kind, group in groupby(STUNTS.values(), lambda row: row.table):
        rows = [(f"{row.name} ({row.cost}{'+' if row.step else ''})", _stunt_effect(row)) for row in group]
        told = ", ".join(name for name, effect in rows if not effect)
        rows = [row for row in (*rows, (told, "Only recorded")) if all(row)]
        tables.append(_table((f"{kind.capitalize()} stunt (cost)", "Effect"), rows))
    return "\n".join(tables)


def actions():
    """The actions that do something of their own. The command reference lists them all."""
    rows = ((f"{row.name} ({row.cost or 'varies'})", _action_effect(row)) for row in ACTIONS.values())
    return _table(("Action", "Effect"), filter(all, rows))


def armor():
    rows = (
        (kind, rating, -penalty, f"+{gear.SHIELDS[kind]}") for kind, (rating, penalty) in gear.ARMOR.items() if rating
    )
    return _table(("Kind", "Armour rating", "Armour penalty", "Shield's Defense"), rows)


def weapons():
    return _table(("Weapon", "Test (group)", "Damage", "Range, and other rules"), map(_weapon, gear.WEAPONS.values()))
