"""Random play for several characters, for consequences of a test, and of the commands that every game has."""

import shutil
from pathlib import Path

# For each game: who plays, what is tested, and what can follow.
GAMES = {
    "blue-rose": (
        ("Aria", "Kel", "Bandit"),
        ("test {} swimming --tn 12", "test {} dex --vs b2 per", "fatigue test {} --tn 11", "corruption test {} --tn 9"),
        (
            "damage {} 2d6",
            "damage {} 7",
            "heal {} 1d6",
            "fatigue add {}",
            "conviction gain {}",
            "rest light {}",
            "level {} health+=2",
        ),
    ),
    "arc": (
        ("Ila", "Oren", "Witch"),
        ("check {} observe careful", "check {} weaponry creative --assist Sefa"),
        ("damage {} 1d6 --to blood", "heal {} 2 --to blood", "rest short {}", "xp gain {} 1"),
    ),
    "redwood": (
        ("Puka", "Magpie", "Bear"),
        ("test {} quick --skill sneaking", "test {} grit --vs Tor", "fortune {}", "group wits {}"),
        ("damage {} 1d6 --type fire", "damage {} 5", "heal {} 3", "condition add {} drained", "rest {}"),
    ),
}
# What is called for is each game's first test.
CALLS = {"blue-rose": "swimming --tn 12", "arc": "observe --difficulty -1", "redwood": "quick --difficulty 2"}
CAMPAIGN = (
    "give {hero} 5 gold", "give party 3 gold", "give {hero} 2 gold --from party", "spend {hero} 2 gold", "day 1",
    "day +2", "note Ruined --about Mill", "note Owed --about {hero}", "thread open Debt --about {hero}",
    "thread close Debt", "give all ration", "spend all ration", "give {npc} 2 gold",
    "give {hero} 1d6 Gold, 2 Rations", "give party gold --from {hero}", "spend {hero} gold, ration",
    "dismiss {npc}", 'define calendar months="Thaw 30, Seed 31"', "define calendar start='3 Seed 88 AR'",
    'day "20 Seed"', "away {hero}", "back {hero}", "back {hero}", "retire {hero}", "sleep --nights 3",
)  # fmt: skip
STORY = (
    "add Mill place summary=Ruined", "add 'Old Marta' kind=npc aliases=miller", "note Seen --about Marta",
    "note 'Met [[Marta|her]] at the [[Ford]]'", "set Mill name=Weir", "set Ford same_as=Mill", "set Ford same_as={npc}",
    "give Mill 4 gold, rope", "give Ford rope", "loot Mill", "loot {npc},Ford", "split gold", "add Marta --new",
    "set {npc} aliases+=Lurker", "thread open Toll --due +2 --about Ford", "thread close Toll 'Paid in eels'",
    "reveal Marta", "reveal Ford, Mill", "define npc Imp summary=Small", "define npc Imp kind=major", "add Imp x2",
    "add Fang like=Imp", "define npc Imp summary=Sly", "prep add Cellar foes={npc} loot=lamp", "prep drop Cellar",
    "prep add Cellar text=Dark foes='Imp x2' loot='9 gold, key' people={npc}", "prep start Cellar", "prep start Cellar",
    "fight", "loot",
)  # fmt: skip


def for_several(rng, system, last_entry):
    (first, second, npc), tests, consequences = GAMES[system]
    if rng.random() < 0.3:
        call = f"call {rng.choice(('party', first, f'{first},{npc}', 'failed'))} {CALLS[system]}"
        answers = [tests[0].format(who) for who in (first, first, second, npc)]
        return rng.choice((call, f"{call} --hide-tn", "call-off", *answers))
    if rng.random() < 0.4:
        return rng.choice(tests).format(rng.choice(("party", "party", f"{first},{second}", npc, "failed", first)))
    line = rng.choice((*consequences, "set {} player=Sam"))
    if rng.random() < 0.6:
        return line.format(rng.choice(("failed", "failed", "passed", "party", f"{second},{npc}")))
    cause = rng.randint(max(1, last_entry - 3), last_entry)
    return f"{rng.choice((line.format(first), 'note Hence'))} --because {cause}"


def reading(rng, npc):
    """Writes a few notes in the current folder, and gives a line that reads them."""
    shutil.rmtree(folder := Path("journal"), ignore_errors=True)
    folder.mkdir()
    for name in rng.sample(("Mill", "Ford", "Marta", npc), 2):
        text = rng.choice(("By the [[Ford]].", f"Of [[{npc}|one]] %%and [[Mill]]%%", "Long.\n\n" * 3000, "[[Lurker]]"))
        (folder / f"{name}.md").write_text(rng.choice(("", "---\naliases: Lurker\n---\n")) + text)
    return f"note --from {folder} {rng.choice(('', '--open'))}"


def for_the_campaign(rng, system):
    *heroes, npc = GAMES[system][0]
    if rng.random() < 0.15:
        return reading(rng, npc)
    return rng.choice(rng.choice((CAMPAIGN, STORY))).format(hero=rng.choice(heroes), npc=npc)
