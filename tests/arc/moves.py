"""Random, plausible ARC play: for property tests and benchmarks. Some lines are refused."""

SETUP = """
add Ila creative=1 careful=2 concerted=1 weaponry=2 observe=1 impose=1 blood=8 guts=6 damage_bonus=1
add Oren creative=2 careful=1 concerted=1 weaponry=1 insight=2 arcana=1 blood=7 guts=9
add Sefa creative=1 careful=1 concerted=2 physique=2 weaponry=1 observe=2 blood=9 guts=7 defense_bonus=1
add Witch kind=npc creative=2 careful=2 impose=2 weaponry=1 blood=14 guts=12 defense_bonus=1
"""

HEROES = ("Ila", "Oren", "Sefa")
TRACKS = ("blood", "guts")
APPROACHES = ("creative", "careful", "concerted")
PLANS = ("stand", "act", "attack", "spell", "move")
OMENS = ("The wells run black", "The birds have left", "A second moon")


def move(rng) -> str:
    pick = rng.choice
    who, other = rng.sample((*HEROES, "Witch"), 2) if rng.random() < 0.4 else rng.sample(HEROES, 2)
    approach, track, power = pick(APPROACHES), pick(TRACKS), pick(("Ember", "Riposte"))
    extra = pick(("", "", "", " --difficulty -1", " --difficulty 1", " --mod 1", f" --assist {other}"))
    moves = {
        f"check {who} {pick(('weaponry', 'observe', 'insight', 'trade'))} {approach}{extra}": 20,
        f"attack {who} {other} {pick(('weaponry', 'physique', 'impose'))} {approach}{pick(('', ' --damage-mod 1'))}": 9,
        f"choose {who} {pick(('consequence', 'opportunity'))}": 5,
        f"upgrade {who} {track}": 6,
        f"reroll {who} --bond {other}": 5,
        f"bond {who} {other} {pick(('inconvenience', 'harm', 'sacrifice'))}": 5,
        f"bond {who} {other} --major {APPROACHES.index(approach)} --minor {TRACKS.index(track)}": 1,
        f"advantage {who} {other} weaponry": 3,
        f"damage {who} {pick(('1', '3', '1d6'))} --to {track}": 5,
        f"heal {who} {pick(('2', '1d6'))} --to {pick((*TRACKS, *TRACKS, *APPROACHES))}": 8,
        f"fall {who} {pick(('live',) * 9 + ('die',))}": 2,
        pick((f"rest short {who}", "rest short", f"rest long {who}", f"rest long {who} --blood 4")): 5,
        pick((f"xp gain {who} 4", "xp gain 2")): 2,
        f"xp spend {who} {pick((approach, 'observe', 'trade', 'blood'))}": 2,
        f"{pick(('spell', 'technique'))} add {who} {power} --uses 2": 1,
        f"spell {pick(('use', 'use', 'restore'))} {who} {power}": 3,
        f"conflict start {who}={pick(PLANS)} {other}={pick(PLANS)}": 2,
        f"conflict {pick(('declare', 'declare', 'join'))} {who}={pick(PLANS)}": 3,
        f"conflict leave {who}": 0.5,
        "conflict end": 3,
        pick(("next", "next", f"next {who}")): 4,
        pick(("clock set 12", "clock set --hours 4", "clock set --sittings 6")): 1,
        "clock advance": 2,
        f'omen {pick(("add", "resolve"))} "{pick(OMENS)}"': 2,
        f"set {who} state=standing {track}={rng.randint(4, 9)} {approach}=2": 3,
        f"set {who} {pick(('defense_bonus=0', 'defense_bonus=1', 'weaponry=2', 'guts+=2'))}": 1,
        pick(("session start", "session end", "scene Onward", "note Onward", f"roll 2d6 --by {who}")): 4,
    }
    return rng.choices(list(moves), list(moves.values()))[0]
