"""Random, plausible Redwood play: for property tests and benchmarks. Some lines are refused."""

SETUP = """
add Puka grit=12 quick=10 wits=9 spirit=9 shine=8 skills="Sneaking 2, Bows 1" hp=10 stress_limit=12 weapon=d8
add Magpie grit=8 quick=12 wits=11 spirit=8 shine=13 skills="Sneaking 1, Lore 2" hp=8 stress_limit=10 armor=1
add Tor grit=14 quick=8 wits=8 spirit=11 shine=9 skills="Sneaking 1, Axes 3" hp=14 stress_limit=14 weapon=2d4
add Bear kind=npc difficulty=4 hp=20 armor=2 weapon=d10 skills=Sneaking
"""

HEROES = ("Puka", "Magpie", "Tor")
ATTRIBUTES = ("grit", "quick", "wits", "spirit", "shine")
CONDITIONS = (
    "impaired quick", "enhanced grit", "drained", "exhausted", "vulnerable fire", "resistant", "blinded", "deafened",
    "wounded",
)  # fmt: skip


def move(rng) -> str:
    pick = rng.choice
    who, other = rng.sample((*HEROES, "Bear"), 2) if rng.random() < 0.4 else rng.sample(HEROES, 2)
    attribute, resource = pick(ATTRIBUTES), pick(("Torch", "Rations"))
    edge = pick(("", "", "", " --advantage 1", " --disadvantage 1"))
    extra = edge + pick(("", " --skill sneaking", " --skill sneaking", " --difficulty -3", " --mod 10"))
    moves = {
        f"test {who} {attribute}{extra}": 20,
        f"test {who} {attribute} --aid {other}": 2,
        f"test {who} {attribute}{extra} {pick((f'--vs {other}', '--vs-difficulty 2 --vs-skilled'))}": 4,
        f"group {attribute}{extra}": 3,
        f"fortune {who}{pick(('', '', '', ' --or-die'))}": 3,
        f"attack {who} {other} grit{extra}{pick(('', ' --type fire', ' --damage-mod 1', ' --with d6'))}": 9,
        f"exert {who}{edge}{pick(('', ' --for spell'))}": 4,
        f"exert {who} --reroll": 7,
        f"cost {who}": 4,
        f"damage {who} {pick(('2', '4', '1d6'))}{edge}{pick(('', ' --penetrating', ' --type fire'))}": 4,
        f"heal {who} {pick(('6', '2d6'))}": 10,
        pick(("rest", f"rest {who}")): 4,
        f"die {who}": 0.2,
        f"condition add {who} {pick((*CONDITIONS, 'dying'))}": 4,
        f"condition remove {who} {pick((*CONDITIONS, 'dying'))}": 6,
        f"usage add {resource} d{pick((4, 6, 8, 20))}": 1.5,
        f"usage roll {resource}{edge}": 5,
        f"usage remove {resource}": 0.3,
        f"improve {who} sneaking --by {pick((0, 0, 0, 1))}": 1,
        f"set {who} state=standing hp=8": 2,
        f"set {who} {pick(('armor=0', 'armor=2', 'quick=11', 'stress-=3', 'weapon=d6', 'stress_limit=8'))}": 1.5,
        pick(("session start", "session end", "scene Onward", "note Onward", f"roll 2d6 --by {who}")): 4,
    }
    return rng.choices(list(moves), list(moves.values()))[0]
