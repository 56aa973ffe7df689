"""The arcana that the tests cast, and what they are measured by."""

from functools import partial

from rosebook.events.blue_rose import commands as c

cure = partial(c.Cast, "Kel", "Cure", test="healing", tn=11, fatigue_tn=11)
flame = partial(c.Cast, "Kel", "Flame", test="shaping", tn=11, targets=("Bandit",), damage="2d6", damage_dice=(4, 4))


def health(play, *names):
    return [play.sheet(name, "health") for name in names]
