"""How each game's benchmark campaign is played. Each player yields wherever the campaign may stop.

The cast grows: foes are added, fought, and killed or left behind, and people are met and seldom seen again.
In every game, entry 20 is a mistake whose effect soon dies out, and entry 21 one whose effect never does.
"""

from itertools import count

HEROES = ("Aria", "Kel", "Wren", "Tavi")
FOES = ("Bandit", "Wolf", "Shadow", "Raider", "Cultist", "Ogre")
NOTES = ("The road turns north", "A stranger asks for water", "Bells ring in the valley", "The seal is broken")
ITEMS = ("Thorn amulet", "Silver key", "Old map", "Healing draught", "Rope", "Signet ring")


def _opening(say, dies_out, never_does):
    say("session start")
    say("day 1")
    say("give Aria 'Thorn amulet'")
    say("give party 100 gold")
    say("thread open 'Find the heir' --about Aria")
    while say.entries < 19:
        say(f"note '{NOTES[say.entries % 4]}'")
    say(dies_out)
    say(never_does)


def _between_rolls(say, rng, threads):
    """The people, promises and belongings of one scene."""
    while say.needs_npcs():
        say(f"add {say.new_name()} kind=npc" + (" --secret" if rng.random() < 0.03 else ""))
    person, hero = rng.choice(say.names[-6:] or HEROES), rng.choice(HEROES)
    text, subject = rng.choice(NOTES), f"'{person} 1'" if person in say.groups else person
    secret = " --secret" if rng.random() < 0.2 else ""
    say(f"note '{text}' --about {rng.choice((subject, subject, hero))}{secret}")
    say(rng.choice((f"give {hero} '{rng.choice(ITEMS)}'", f"give party {rng.randint(5, 40)} gold")))
    if rng.random() < 0.5:
        say(rng.choice(("spend party 3 gold", f"give {hero} 2 gold --from party", "day +2")))
    if rng.random() < 0.2:
        say(f"thread open 'A debt to {person}' --about {subject}")
        threads.append(say.entries)
    elif len(threads) > 5:
        say(f"thread close {threads.pop(rng.randrange(len(threads)))}")


def _sessions(say, rng, fight, explore, night):
    threads = []
    for number in count():
        for _ in range(rng.randint(3, 5)):
            say(f"scene 'Scene {rng.randint(1, 99)}'")
            (fight if rng.random() < 0.35 else explore)()
            _between_rolls(say, rng, threads)
            yield
        night()
        say("session end")
        say(f"session start 'Evening {number % 100}'")


def blue_rose(say, rng):
    for hero, sheet in zip(
        HEROES,
        (
            "fig=3 str=2 focuses='Heavy Blades, Might' weapons='heavy blade' armor=medium shield=light",
            "int=3 acc=1 focuses='Healing, Arcane Lore' weapons=staff",
            "acc=3 per=2 focuses='Bows, Stealth' weapons=bow armor=light",
            "com=3 acc=2 focuses=Persuasion weapons='light blade' armor=light",
        ),
        strict=True,
    ):
        say(f"add {hero} player={hero}son level=5 health=45 dex=2 con=2 wil=2 {sheet}")
        say(f"relationship form {hero} {HEROES[HEROES.index(hero) - 1]} --intensity 3")
    say("define arcanum Bolt test=arcane tn=9 fatigue_tn=5 damage=2d6")
    say("define talent Scouting test=1 on=Stealth")
    say("set Kel arcana=Bolt")
    say("set Wren talents=Scouting")
    _opening(say, "damage Aria 9", "corruption add Aria")

    def stunts(who, result, choices):
        points = (result or {}).get("stunt_points", 0)
        for stunt, cost in rng.sample(choices, 2):
            if cost <= points and say(f"s {stunt}") is not None:
                points -= cost

    def explore():
        for _ in range(rng.randint(6, 14)):
            hero, what = (
                rng.choice(HEROES),
                rng.choice(("stealth", "seeing", "persuasion", "might", "navigation", "courage")),
            )
            tn = rng.choice((9, 11, 13))
            result = say(f"t {hero.lower()} {what} {tn}") or {}
            if result.get("success") is False and rng.random() < 0.2:
                result = say(f"conviction spend {hero} reroll")
            stunts(hero, result, [("speedy-search", 2), ("bon-mot", 1), ("passionate", 1), ("with-a-flourish", 4)])
        if rng.random() < 0.3:
            say("test party swimming 11")
            say("damage failed 1d6")
        say(
            rng.choice(
                (
                    f"fatigue test {hero} --tn 11",
                    f"conviction gain {hero} --for destiny",
                    f"damage {hero} 1d6",
                    "roll 2d6",
                )
            )
        )

    def fight():
        foe = f"'{say.new_name(3)} {rng.choice(FOES)}'"
        say(f"add {foe} --count 3 health=14 defense=11 fig=1 weapons=axe armor=light")
        say(f"encounter start party {foe}")
        for _ in range(25):
            state = say.state()
            encounter, people = state.world.encounter, state.characters
            present = [people[id] for seat in encounter.order for id in seat.members]
            up = [each for each in present if each.state == "standing"]
            if len({each.kind for each in up}) < 2 or any(each.state == "dying" for each in present):
                break
            for actor in (each for each in up if each.id in encounter.order[encounter.turn].members):
                turn(actor.name, rng.choice([each.name for each in up if each.kind != actor.kind]))
            say("n")
        say("encounter end")
        for hero in HEROES:
            say(f"heal {hero} 3d6")
        say("rest breather")

    def turn(who, target):
        if who == "Kel" and rng.random() < 0.4:
            result = say(f"c Bolt '{target}'")
            stunts(who, result, [("skillful-channeling", 2), ("mighty-arcana", 2), ("arcane-shield", 3)])
        else:
            reload = " --reload" if who == "Wren" else ""
            result = say(f"a '{target}'{reload}")
            stunts(who, result, [("mighty-blow", 2), ("pierce-armor", 2), ("defensive-stance", 2), ("skirmish", 1)])

    yield from _sessions(say, rng, fight, explore, lambda: say("rest sleep"))


def arc(say, rng):
    for hero in HEROES:
        say(f"add {hero} creative=1 careful=2 concerted=1 weaponry=2 observe=1 guile=1 blood=12 guts=10")
        say(f"bond {hero} {HEROES[HEROES.index(hero) - 1]} sacrifice")
    _opening(say, "damage Aria 3 --to blood", "set Aria observe=2")

    def settle(hero, result):
        if result and result.get("grade") == "failure" and rng.random() < 0.15:
            result = say(f"upgrade {hero} guts")
        if result and result.get("grade") == "tie":
            say(f"choose {hero} {rng.choice(('consequence', 'opportunity'))}")

    def explore():
        for _ in range(rng.randint(6, 14)):
            hero, skill = rng.choice(HEROES), rng.choice(("observe", "guile", "trade", "survival"))
            settle(hero, say(f"check {hero} {skill} {rng.choice(('creative', 'careful'))}"))
        say(rng.choice((f"bond {hero} Kel inconvenience", "clock advance", "xp gain 1", f"rest short {hero}")))

    def fight():
        foe = say.new_name()
        say(f"add {foe} kind=npc careful=2 weaponry=1 blood=12 guts=9 defense_bonus=1")
        say(f"conflict start {' '.join(f'{who}=attack' for who in (*HEROES, foe))}")
        for _ in range(rng.randint(1, 2)):
            for who, target in (*((hero, foe) for hero in HEROES), (foe, rng.choice(HEROES))):
                settle(who, say(f"attack {who} {target} weaponry careful"))
                say("next")
        say("conflict end")
        say("rest short")

    def night():
        say("rest long --blood 4 --guts 3")
        say("clock set 12")

    yield from _sessions(say, rng, fight, explore, night)


def redwood(say, rng):
    for hero in HEROES:
        say(f"add {hero} grit=12 quick=10 wits=9 shine=9 skills='Sneaking 2' hp=30 stress_limit=20 weapon=d8 armor=1")
    _opening(say, "damage Aria 3", "set Aria wits=11")

    def explore():
        for _ in range(rng.randint(6, 14)):
            hero, what = rng.choice(HEROES), rng.choice(("quick --skill sneaking", "wits", "grit --advantage 1"))
            if (say(f"test {hero} {what}") or {}).get("grade") == "failure" and rng.random() < 0.3:
                say(rng.choice((f"exert {hero} --reroll", f"cost {hero}")))
        say(rng.choice((f"fortune {hero}", "usage roll Torch", f"damage {hero} 1d4")))

    def fight():
        foe = say.new_name()
        say(f"add {foe} kind=npc difficulty=3 hp=16 armor=1 weapon=d6")
        for _ in range(rng.randint(1, 3)):
            for who, target in (*((hero, foe) for hero in HEROES), (foe, rng.choice(HEROES))):
                say(f"attack {who} {target} grit")
        for hero in HEROES:
            say(f"heal {hero} 2d6")

    def night():
        say("rest")
        say("usage add Torch d8")

    yield from _sessions(say, rng, fight, explore, night)


PLAYERS = {"blue-rose": blue_rose, "arc": arc, "redwood": redwood}
