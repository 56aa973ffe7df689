"""Random but plausible Blue Rose play, for the property tests."""

SETUP = """
add Aria level=4 health=24 dex=2 con=1 fig=3 str=2 focuses="Heavy Blades, Stealth" weapons="heavy blade" shield=light
add Kel level=2 health=16 int=3 wil=1 focuses=Healing weapons=bow armor=light
add Bandit --count 2 health=14 defense=11 fig=1 weapons=axe armor=light
relationship form Aria Kel --intensity 3
"""
HEROES = ("Aria", "Kel")
EVERYONE = (*HEROES, *HEROES, "b1", "b2")
STUNTS = (
    "mighty-blow", "pierce-armor", "defensive-stance", "knock-prone", "taunt", "seize", "lightning-attack", "skirmish",
    "passionate-inspiration", "stay-aware", "skillful-channeling", "mighty-arcana", "bon-mot", "disarm",
    "dual-strike --target {other}", "set-up --target {other}", "as-you-wish --intensity Kel",
    "mighty-blow --intensity Kel", "split-arcana --target {other}",
)  # fmt: skip
ACTIONS = ("defend", "aim", "reload", "guard-up", "stand-firm", "heal --target {other}", "aid-ally --target {other}")
TALENTS = (
    "test=1 on=Stealth stunt_points=1",
    "attack=1 damage=1d6",
    "attack=1d4",
    "defense=1 armor=2 speed=1",
    "offered=yes",
)
WEAPONS = ("longsword", "'Long Sword: +5 2d6+2'", "'Bite: Fighting (Bite) 1d6+3'")
MOVES = {
    "test {who} stealth --tn {tn}": 6,
    "test {who} dex --vs {other} per": 2,
    "attack {who} {other}": 8,
    "attack {who} {other} --dice 5,5,5": 4,
    "cast Kel Bolt --test int --tn {tn} --fatigue-tn {tn} --target {other} --damage 1d6 --dice 4,4,4": 3,
    "define arcanum Mend test=healing tn={tn} heal=1d6+wil": 2,
    "define arcanum Bolt damage=1d6+outcome": 1,
    "define talent Knack {talent}": 3,
    "cast {hero} Mend {other}": 3,
    "set {who} talents+=Knack": 3,
    "attack {who} {other} --use Knack": 1,
    "set {who} weapons={weapon}": 1,
    "set {hero} rhy_bond={other}": 1,
    "stunt {hero} {stunt}": 16,
    "conviction spend {hero} reroll": 4,
    "conviction spend {hero} {benefit}": 3,
    "conviction gain {hero} --for destiny": 3,
    "act {who} {action}": 4,
    "damage {who} {amount}": 4,
    "heal {who} {amount}": 5,
    "fatigue add {hero}": 3,
    "fatigue test {hero} --tn {tn}": 2,
    "corruption test {hero} --tn {tn}": 3,
    "rest {rest}": 3,
    "relationship {change} {hero} {other}": 3,
    "encounter start Aria Kel Bandit": 2,
    "encounter {coming} {who}": 1,
    "encounter move {hero} --before {other}": 2,
    "encounter end": 2,
    "test {hero} int --tn {tn} --toward Research --threshold 12": 2,
    "abandon Research": 1,
    "next": 6,
    "set {who} dex={amount}": 1,
    "set {hero} health={amount}": 1,
    "rule turns loose": 1,
    "rule conviction-base {amount}": 1,
}


def move(rng):
    template = rng.choices(list(MOVES), list(MOVES.values()))[0]
    who, other = rng.choice(EVERYONE), rng.choice(EVERYONE)
    return template.format(
        who=who,
        other=other,
        hero=rng.choice(HEROES),
        tn=rng.randint(9, 15),
        amount=rng.randint(1, 9),
        stunt=rng.choice(STUNTS).format(other=other),
        action=rng.choice(ACTIONS).format(other=other),
        talent=rng.choice(TALENTS),
        weapon=rng.choice(WEAPONS),
        benefit=rng.choice(("dodge", "surge", "recover", "stabilize")),
        rest=rng.choice(("breather", "light", "sleep")),
        change=rng.choice(("form", "deepen", "weaken", "end")),
        coming=rng.choice(("join", "leave")),
    )
