"""The closed sets of words that Blue Rose's events and state hold. Each word is stored as it is written here.

A command holds plain text in their place, because what is typed may be the start of a word.
"""

from typing import Literal

# The tests that can win stunt points, which are also the further actions that a stunt can grant.
ActionKind = Literal["test", "attack", "arcana"]
TestKind = Literal[ActionKind, "resist", "initiative"]
# What some stunts need of the action that they follow.
Trait = Literal["ranged", "damage", "fatigue"]

Cost = Literal["major", "minor", "free"]
# What paid for an action: its cost, a prepared action, or a stunt that granted one of that kind.
Payment = Literal[Cost, "prepared", ActionKind]

# When an effect ends. `turn` is the start of a character's next turn, and `next-turn` is its end.
Until = Literal["turn", "next-turn", "this-turn", "round", "scene", "encounter", "session"]
# What uses an effect up: nothing, the next test that it applies to, any action, or the prepared one.
Once = Literal["", "test", "action", "prepared"]
# What an effect's amount is added to. `major` and `minor` are further actions.
Bonus = Literal[
    "test", "action", "attack", "arcana", "opposed", "initiative", "damage", "defense", "flying", "major", "minor"
]
# What an effect says of its bearer, whatever the amount.
Mark = Literal[
    "arcanum", "daunted", "disarmed", "firm", "focus", "imposing", "prepared", "pursuit", "silence", "threatened",
    "urge",
]  # fmt: skip
Tag = Literal[Bonus, Mark]

Condition = Literal["standing", "unconscious", "dying", "dead", "consumed"]
Posture = Literal["foot", "prone", "mounted", "driving", "passenger", "flying", "circling", "high"]
RestKind = Literal["breather", "light", "sleep"]
# What Conviction is spent on, and what earns it.
Benefit = Literal["reroll", "dodge", "surge", "recover", "stabilize", "resist", "other"]
Reason = Literal["destiny", "fate", "reward"]
# Whom a relationship is with.
Scope = Literal["person", "group", "self"]
