"""Ability tests: their dice, their bonuses and how they are judged."""
