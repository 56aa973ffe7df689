"""The headline of an entry with rolls: who did what, and how it ended."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...events.base import is_plural
from ...events.entry import Aside, Check
from ..prose import listed
from . import outcomes, phrasing
from .entry_view import EntryView
from .outcomes import OUTCOMES, outcome
from .phrasing import AMOUNTS, capital

_FALLEN = ("dying", "dead", "unconscious", "consumed", "fallen")
# Where the amount goes in the words of a command that only harms or heals, and what leads to it.
_AMOUNT_AFTER = {" takes": "", " take": "", " recovers": "", " recover": "", " healed": " by"}


class Telling:
    """The rolls of one entry, sorted into its actor's `main` one, the amounts and the rest."""

    def __init__(self, entry: EntryView) -> None:
        self.entry, self.name, self.checks = entry, entry.name, entry.checks
        said = phrasing.say(entry.game, entry.command, entry.name)
        self.lead, self.leads_in = said.removesuffix(":"), not said or said[-1] == ":"
        self.who: str = getattr(entry.command, "who", None) or ""
        self.plural = is_plural(self.who)
        self.actor = "" if self.plural else self.who
        self.attack = entry.command.__struct_config__.tag == "attack"
        self.amounts: list[Check] = []
        self.main: Check | None = None
        self.deed = ""  # what the actor does by the main roll
        self.gains: Sequence[Aside] = ()  # what else it brings them
        # For each test that others make, its first roll, unless a bonus names what is tested.
        self.untold_tests: dict[str, Check] = {}
        reached = set()
        for each in self.checks:
            if each.kind in AMOUNTS:
                self.amounts.append(each)
                reached.add(each.target)
            if each.who != self.actor:
                reached.add(each.who)
                if self.actor and each.kind == "test" and all(each.what != m.source for m in each.modifiers):
                    self.untold_tests.setdefault(each.what, each)
            elif not self.main and (ended := OUTCOMES.get(each.says)) and not ended.purpose:
                self.main, self.deed = each, ended.deed
                if each.asides:
                    self.gains = outcomes.gains(each)
        self.reaches_several = len(reached) - (None in reached) > 1

    def simple(self) -> tuple[str, Check | None] | None:
        """The headline of an entry with one roll that needs no label, and what is left to show of that roll."""
        if len(self.checks) > 1 or self.plural:
            return None
        check = self.checks[0]
        if self.amounts:
            told = self._with_amount(check, self.actor) if check.target == self.actor else ""
            return (told, outcomes.unsummed(check)) if told else None
        if check.who == self.actor and check.says in OUTCOMES:
            return self.headline(), self.unsaid(check)
        if not self.leads_in or (check.says and check.who):
            return None
        if check.says:
            return f"{self.lead}, and {check.says[:1].lower()}{check.says[1:]}", check
        return self.lead or phrasing.check_label(check, self.name), check

    def unsaid(self, check: Check) -> Check:
        """A roll without what the headline tells of it."""
        if not (self.gains and check is self.main):
            return check
        return replace(check, asides=tuple([each for each in check.asides if each not in self.gains]))

    def headline(self) -> str:
        if self.plural and len(self.amounts) == len(self.checks):
            return "; ".join((self._shared_amount(), *self._falls()))
        if self.main:
            head, amounts = self._own_deed(self.main)
        else:
            head, amounts = self.lead or capital(self.checks[0].what), self.amounts
        clauses = self._amounts(amounts) if amounts else []
        # An amount alone has no outcome to tell.
        if not self.main or len(self.checks) > 1 + len(self.amounts):
            head = self._with_other_rolls(head, clauses)
        if self.entry.changes:
            clauses += self._falls()
        if not clauses:
            return head
        link = "; " if (self.main and not amounts) or ": " in head else ": "
        return f"{head}{link}{'; '.join(clauses)}"

    def _with_other_rolls(self, head: str, clauses: list[str]) -> str:
        """The head, once the outcomes of all but the main roll are added to it or to the `clauses`."""
        harmed = {each.target for each in self.amounts}
        rest = [each for each in self.checks if each is not self.main and each.kind != "carried"]
        all_news = not (self.main or self.amounts) and (len(rest) == 1 or self.plural)
        own, others, done = [], [], []
        for each in rest:
            ended = outcome(each)
            if each.who != self.actor:
                if all_news or (ended.news and (each.success or each.who not in harmed)):
                    others.append(each)
            elif ended.deed and (ended.news or len(self.checks) == 1):
                own.append(ended.deed)
            if each.done:
                done.append(f"{each.what} is done")
        if others:
            clauses += outcomes.deeds(others, self.name)
        if deeds := " and ".join(own):
            if self.main or clauses:
                clauses.append(f"{self.name(self.actor)} {deeds}")
            else:
                head = f"{head} and {deeds}"
        clauses += done
        return head

    def _shared_amount(self) -> str:
        """Damage or healing for several: `Aria and Kel take 4 damage`, `The party takes damage: 4 to Aria, 1 to Kel`"""
        first = self.amounts[0]
        alike = "," in self.who and all(each.total == first.total for each in self.amounts)
        if alike and (told := self._with_amount(first, self.who)):
            return told
        shares = outcomes.amounts([each for each in self.amounts if each.total is not None], self.name, named=False)
        return ": ".join((self.lead, *shares))

    def _amounts(self, amounts: list[Check]) -> list[str]:
        """Whom the command's own words name as its one target is not named again."""
        if amounts and not self.reaches_several and self.lead.endswith(self.name(amounts[0].target or "")):
            return [] if amounts[0].total is None else [f"{amounts[0].total} {amounts[0].kind}"]
        return outcomes.amounts(amounts, self.name)

    def _falls(self) -> list[str]:
        fallen: dict[str, list[str]] = {}
        for change in self.entry.changes:
            if change.track in ("state", "looks") and change.before is not None and change.after in _FALLEN:
                fallen.setdefault(change.after, []).append(self.name(change.who))
        if not fallen:
            return []
        return [f"{listed(names)} {'are' if len(names) > 1 else 'is'} {state}" for state, names in fallen.items()]

    def _with_amount(self, check: Check, who: str) -> str:
        """`Aria takes 7 damage`, from `Aria takes damage`."""
        whom = self.name(who)
        if check.total is not None and self.lead.startswith(whom):
            rest = self.lead[len(whom) :]
            for verb, link in _AMOUNT_AFTER.items():
                if f"{verb} " in f"{rest} ":
                    return whom + rest.replace(verb, f"{verb}{link} {check.total}", 1)
        return ""

    def _own_deed(self, main: Check) -> tuple[str, list[Check]]:
        """The headline as far as the actor's own roll, and the amounts that it has not told."""
        amounts = self.amounts
        if self.attack:
            head = f"{self.lead} and {outcomes.blow(main)}"
            if amounts and amounts[0].target == getattr(self.entry.command, "target", None):
                first, *amounts = amounts
                head += "" if first.total is None else f" for {first.total}"
        elif self.lead.startswith(f"{(who := self.name(self.actor))}, ") or not self.lead:
            head = f"{who} {self._tested(main, self.lead[len(who) + 2 :] or main.what)}"
        elif amounts and main.says == "Success":
            head = self._without_targets() if self.reaches_several else self.lead
            if all(each.total is None for each in amounts):
                head += f" and {self.deed}"
        else:
            head = f"{self.lead} and {self.deed}"
        if self.gains:
            head += f", with {listed([each.text.removeprefix('with ') for each in self.gains])}"
        return head, amounts

    def _tested(self, main: Check, what: str) -> str:
        """What the maker of a plain or opposed test does."""
        if main.says in outcomes.CONTESTED:
            rivals = [each for each in self.checks if each is not main and each.says]
            if main.says == "Loses":
                rivals = [each for each in rivals if each.says == "Wins"]
            if against := listed(self.name(each.who) for each in rivals if each.who not in (None, self.actor)):
                return f"{outcomes.CONTESTED[main.says]} {against} at {what}"
        return f"tests {what} and {self.deed}" if " at " in self.deed else f"{self.deed} at {what}"

    def _without_targets(self) -> str:
        """The command's own words, where the clauses after them name each target."""
        command, told = self.entry.command, {each.target for each in self.amounts} | {each.who for each in self.checks}
        if not (targets := getattr(command, "targets", ())) or not all(is_plural(id) or id in told for id in targets):
            return self.lead
        untargeted: dict[str, tuple[()]] = {"targets": ()}
        return phrasing.say(self.entry.game, replace(command, **untargeted), self.name).removesuffix(":")
