"""Random play and corrections with marked secrets among them: the word xyzzy, and numbers of six digits."""

import random
from importlib import import_module

from rosebook.core.rules.game import GAMES
from support import shell
from vaults import write_notes

# For each game: two sets of an NPC's numbers, and lines that put its own kinds of secret in play.
OWN = {
    "blue-rose": (
        "health=700000 armor=700000",
        "health=700000 defense=700000",
        [
            "stunt Aria as-you-wish --intensity Kel --text xyzzy --secret",
            "cast Kel Xyzzy --test int --target Aria --lasts session --secret",
            "relationship form Kel Xyzzy{n} --bond xyzzy --secret",
            "test Aria dex --tn 3 --toward Xyzzy --threshold 700000 --secret",
            "test {npc} dex --mod 700000",
            "test {npc} dex --mod 700000 --vs Aria per",
            "test Aria dex --vs Kel dex --vs {npc} per --vs-mod 0 --vs-mod 700000",
            "cast Kel Bolt --test int --target {npc} --vs wil --vs-mod -700000",
            "attack Aria {npc} --mod 30",
            "attack {npc} Aria",
            "encounter start Aria Kel {npc}",
            "encounter start Aria Kel {npc} --title Xyzzy --secret",
            "encounter move {npc} --before Aria",
            "abandon xyz --secret",
            "damage {npc} 2d6",
        ],
    ),
    "arc": (
        "blood=700000 guts=700000 weaponry=2 careful=2",
        "blood=700000 guts=700000 xp=700000 defense_bonus=1",
        [
            "omen add Xyzzy --secret",
            "omen resolve xyz",
            "spell add Ila Xyzzy --uses 9 --secret",
            "spell use Ila xyz",
            "bond Ila {npc} harm",
            "advantage {npc} Ila weaponry",
            "check {npc} weaponry careful --mod 700000",
            "attack Ila {npc} weaponry careful --mod 9",
            "attack {npc} Ila weaponry careful",
            "conflict start Ila=attack {npc}=stand",
            "rest short {npc}",
        ],
    ),
    "redwood": (
        "hp=700000 armor=700000",
        "hp=700000 stress_limit=700000",
        [
            "usage add Xyzzy d8 --secret",
            "usage roll xyz",
            "condition add Puka vulnerable xyzzy --secret",
            "condition remove Puka vulnerable",
            "test {npc} grit --mod 700000",
            "test Puka grit --vs {npc} --vs-mod 700000",
            "attack Puka {npc} grit --mod 30",
            "attack {npc} Puka grit",
            "exert {npc}",
        ],
    ),
}
PLANTS = [
    "note xyzzy --secret",
    "scene Xyzzy --secret",
    "roll 1d6+700000[xyzzy] --by {hero} --secret",
    "roll 1d6+700000 --by {npc}",
    "insert {any} note xyzzy --secret",
    "amend {any} note xyzzy --secret --why xyzzy",
    "set {hero} player=Xyzzy --secret",
    "set {npc} {numbers}",
    "give {hero} 700000 Xyzzy blade --secret",
    "give party 700000 gold --secret",
    "give {npc} 700000 Xyzzy ring",
    "give Ghoul 700000 Xyzzy ring --from Ogre --overrule so",
    "spend {npc} 700000 Xyzzy ring --overrule so",
    "give {hero} 3 gold",
    "give party gold --from {hero}",
    "spend {hero} blade",
    "give all 2 rope, lamp",
    "give {hero} gold --from party",
    "give {npc} 1d6+700000 Xyzzy ring, Xyzzy key",
    "spend party gold",
    "day 700000 --secret",
    "day 3",
    "day +700000 --secret",
    "define calendar months='Xyzzy 30' start='1 Xyzzy 700000' --secret",
    "note xyzzy --about Ogre --about 'Xyzzy Hall' --secret",
    "note seen --about {npc} --about Mill",
    "note seen --about hall",
    "thread open 'xyzzy owes' --about {hero} --about 'Xyzzy Hall' --secret",
    "thread open 'A debt' --about {npc}",
    "thread close owes",
    "thread close debt",
    "dismiss {npc}",
    "add 'Xyzzy Keep' place summary=xyzzy --secret",
    "add Cellar place description=xyzzy notes=xyzzy",
    "give Cellar 700000 Xyzzy ring",
    "set Ogre aliases='Xyzzy mask' summary=xyzzy --secret",
    "set Xyzzy summary=xyzzy aliases=Xyzzer",
    "note 'Met [[Xyzzy Hall|a stranger]] and [[Xyzzy Lane|a cart]] %%xyzzy%%' --about Mill",
    "add 'Xyzzy of the Mill' kind=npc --secret",
    "add 'Xyzzy Mill' kind=npc --secret",
    "add Hermit kind=npc aliases=Xyzzian --secret",
    "reveal Hermit",
    "define npc Imp {numbers} description=xyzzy",
    "define npc Xyzzoid {numbers}",
    "add Imp x2",
    "prep add 'Xyzzy Crypt' text=xyzzy people=Xyzzy foes=Xyzzoid loot='700000 gold'",
    "prep add Gate text=Shut notes=xyzzy foes='Xyzzoid x2, Xyzzy' loot='700000 Xyzzy rings'",
    "prep start Gate",
    "thread open xyzzy --due 1 --secret",
    "{move} --secret --why xyzzy",
    "{move} --secret --overrule xyzzy",
]
OPEN_NOTE = "---\naliases: Xyzzine\n---\n[[Xyzzy Den/Moor]] hides [[Xyzzy|someone]].\n\n%%xyzzy%% ![[xyzzy.png]]"
CORRECTIONS = [
    "undo --cascade {any}",
    "undo --cascade --rejudge {any}",
    "redo",
    "redo {any}",
    "amend --cascade {any} {move}",
    "insert {any} {move}",
    "undo --cascade --rejudge {secret} --why xyzzy",
    "redo {secret} --why xyzzy",
    "amend --cascade {secret} {move} --why xyzzy",
    "accept --caused-by {secret} --why xyzzy",
]


class Game:
    def __init__(self, table, seed):
        system = table.campaign.game.system
        self.table, self.rng, self.moves = table, random.Random(seed), import_module(f"{GAMES[system]}.moves")
        self.numbers, other_numbers, self.plants = OWN[system]
        table.given(self.moves.SETUP)
        write_notes("journal", {"Xyzzy/Xyzzy Den.md": "xyzzy", "Open/Ogre.md": OPEN_NOTE, "Open/Moor.md": OPEN_NOTE})
        self.hero = next(iter(table.status()["characters"]))
        self.first = 1 + table.given(f"""
            add Ogre kind=npc {self.numbers}
            add Xyzzy kind=major {other_numbers} --secret
            add Ghoul {other_numbers}
            set Ghoul kind=npc
            note --from journal/Xyzzy
            note --from journal/Open --open
            session start
            note xyzzy --secret
        """)
        self.secrets, self.reveals = [self.first - 1], []

    def line(self, template):
        rng, head = self.rng, self.table.campaign.entries
        return template.format(
            n=head,
            hero=self.hero,
            npc=rng.choice(("Ogre", "Xyzzy", "Ghoul")),
            numbers=self.numbers,
            move=self.moves.move(rng),
            any=rng.randint(self.first - 1, head),
            secret=rng.choice(self.secrets),
        )

    def play(self, template):
        line = self.line(template)
        done = shell(line, self.table.campaign)[0] == 0
        if done and ("--secret" in template or "{secret}" in template) and not line.startswith(("accept", "amend")):
            self.secrets.append(self.table.campaign.entries)
        return done

    def step(self):
        kind = self.rng.choices((["{move}"], PLANTS, self.plants, CORRECTIONS, None), (10, 4, 4, 4, 0.5))[0]
        if kind:
            self.play(self.rng.choice(kind))
        elif self.play("reveal {secret}"):
            self.reveals.append(self.secrets.pop())

    def run(self, steps):
        """Each `reveal` was a slip, and is taken back in the end."""
        with self.table.campaign.batch():
            for _ in range(steps):
                self.step()
            for entry in self.reveals:
                self.play(f"undo {entry}")
