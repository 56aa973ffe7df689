"""The ways for a Blue Rose roll to end."""

from ..outcomes import COMMON_OUTCOMES, Outcome

OUTCOMES = {
    **COMMON_OUTCOMES,
    "resists": Outcome("Resists", "resist{s}"),
    "does-not-resist": Outcome("Does not resist", "do{es} not resist", brief="Fails"),
    "gives-in": Outcome("Gives in", "give{s} in"),
    "no-fatigue": Outcome("No fatigue", "do{es} not tire", purpose="Fatigue", brief="Resists", news=False),
    "tires": Outcome("Tires", "tire{s}", purpose="Fatigue"),
    "no-corruption": Outcome(
        "No corruption", "gain{s} no corruption", purpose="Corruption", brief="Resists", news=False
    ),
    "corruption-takes-hold": Outcome(
        "Corruption takes hold", "gain{s} corruption", purpose="Corruption", brief="Fails"
    ),
    "courage-holds": Outcome("Courage holds", "{is} not daunted", purpose="Courage", brief="Holds", news=False),
    "courage-fails": Outcome(
        "Courage fails, so they must Move or Defend",
        "{is} daunted, and must Move or Defend",
        purpose="Courage",
        brief="Fails",
    ),
    "keeps-a-straight-face": Outcome("Keeps a straight face", "do{es} not laugh", brief="Resists"),
    "laughs": Outcome("Laughs", "laugh{s}"),
    "stays-on": Outcome("Stays on", "stay{s} on"),
    "thrown": Outcome("Thrown", "{is} thrown"),
    "disrupted": Outcome("Disrupted"),
    "it-holds": Outcome("It holds"),
}
