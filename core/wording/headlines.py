"""The headline of an entry with rolls: who did what, and how it ended."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...events.base import AND, is_plural
from ...events.entry import Aside, Check
from ...events.outcomes import Outcome
from ..prose import listed
from . import clauses as clause
from . import phrasing
from .entry_facts import EntryFacts
from .phrasing import AMOUNTS, agreeing, capital

_FALLEN = {state: "{is} " + state for state in ("dying", "dead", "unconscious", "consumed")} | {"fallen": "fall{s}"}
_OPEN = Outcome("", news=False)  # of a roll that nothing judges


class SortedRolls:
    """The rolls of one entry, sorted into its actor's `main` one, the amounts and the rest."""

    def __init__(self, entry: EntryFacts) -> None:
        self.entry, self.name, self.checks, self._outcomes = entry, entry.name, entry.checks, entry.game.outcomes
        self.lead = phrasing.lead_of(entry.game, entry.command, entry.name)
        self.who: str = getattr(entry.command, "who", None) or ""
        self.plural = is_plural(self.who)
        self.actor = "" if self.plural else self.who
        self.amounts: list[Check] = []
        self.main: Check | None = None
        self.gains: Sequence[Aside] = ()  # what else the main roll brings
        # For each test that others make, its first roll, unless a bonus names what is tested.
        self.untold_tests: dict[str, Check] = {}
        # An event with a `winner` settles a contest that the rolls' own outcomes do not: both sides may succeed.
        self.settled = [each for each in entry.events if hasattr(each, "winner")]
        reached = set()
        for each in self.checks:
            if each.kind in AMOUNTS:
                self.amounts.append(each)
                reached.add(each.target)
            if each.who != self.actor:
                reached.add(each.who)
                if self.actor and each.kind == "test" and all(each.what != m.source for m in each.modifiers):
                    self.untold_tests.setdefault(each.what, each)
            elif not self.main and (ended := self.outcome(each)).deed and not ended.purpose:
                self.main = each
                if each.asides:
                    self.gains = [aside for aside in each.asides if aside.kind in ("gain", "rider")]
        self.reaches_several = len(reached) - (None in reached) > 1

    def outcome(self, check: Check) -> Outcome:
        return self._outcomes.get(check.outcome, _OPEN)

    def simple(self) -> tuple[str, Check] | None:
        """The headline of an entry with one roll that needs no label, and what is left to show of that roll."""
        if len(self.checks) > 1 or self.plural:
            return None
        check, words = self.checks[0], self.lead.words
        if self.amounts:
            headline = self._with_amount(check) if check.target == self.actor else ""
            return (headline, clause.unsummed(check)) if headline else None
        deed = self.outcome(check).deed
        if check.who == self.actor and deed:
            return self.headline(), self.unsaid(check)
        if not self.lead.leads_in or (check.outcome and check.who):
            return None
        return f"{words}, and it {agreeing(deed)}" if deed else words or phrasing.check_label(check, self.name), check

    def unsaid(self, check: Check) -> Check:
        """A roll without what the headline tells of it."""
        if not (self.gains and check is self.main):
            return check
        return replace(check, asides=tuple([each for each in check.asides if each not in self.gains]))

    def headline(self) -> str:
        if self.settled:
            return self._contest()
        if self.plural and len(self.amounts) == len(self.checks):
            return "; ".join((self._shared_amount(), *self._falls()))
        if self.main:
            head, amounts = self._own_deed(self.main)
        else:
            head, amounts = self.lead.words or capital(self.checks[0].what), self.amounts
        clauses = self._amounts(amounts) if amounts else []
        # An amount alone has no outcome to tell.
        if not self.main or len(self.checks) > 1 + len(self.amounts):
            head = self._with_other_rolls(head, clauses)
        if self.entry.changes:
            clauses += self._falls()
        if not clauses:
            return head
        quoted: str = getattr(self.entry.command, "text", "")  # its words have a colon already
        link = "; " if quoted or (self.main and not amounts) else ": "
        return f"{head}{link}{'; '.join(clauses)}"

    def _contest(self) -> str:
        """`Puka loses to Cat at Quick`, or for several `Puka beats Cat at Quick; Tor loses to Cat`."""
        vs, tests = getattr(self.entry.command, "vs", None), [each for each in self.checks if each.kind == "test"]
        sides = list(dict.fromkeys(each.who for each in tests if each.who and each.who != vs))
        rival, done = self.name(vs) if vs else "the opposition", []
        for who, event in zip(sides, self.settled, strict=False):
            winner, lost = getattr(event, "winner", None), getattr(event, "lost", False)
            done.append((who, "beat{s}" if winner == who else "lose{s} to" if winner or lost else "tie{s} with"))
        first, *others = [f"{each} {rival}" for each in clause.deeds(done, self.name)] or [self.lead.words]
        return "; ".join((f"{first} at {self.lead.tested or tests[0].what}" if done else first, *others))

    def _with_other_rolls(self, head: str, clauses: list[str]) -> str:
        """The head, once the outcomes of all but the main roll are added to it or to the `clauses`."""
        harmed = {each.target for each in self.amounts}
        rest = [each for each in self.checks if each is not self.main and each.kind != "carried"]
        all_news = not (self.main or self.amounts) and (len(rest) == 1 or self.plural)
        own, others, done = [], [], []
        for each in rest:
            ended = self.outcome(each)
            if ended.deed and each.who == self.actor:
                if ended.news or len(self.checks) == 1:
                    own.append(agreeing(ended.deed))
            elif ended.deed and each.who and (all_news or (ended.news and (each.success or each.who not in harmed))):
                others.append((each.who, ended.deed))
            if each.done:
                done.append(f"{each.what} is done")
        if others:
            clauses += clause.deeds(others, self.name)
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
        alike = AND in self.who and all(each.total == first.total for each in self.amounts)
        if alike and (headline := self._with_amount(first)):
            return headline
        shares = clause.amounts([each for each in self.amounts if each.total is not None], self.name, named=False)
        return ": ".join((self.lead.words, *shares))

    def _amounts(self, amounts: list[Check]) -> list[str]:
        """The command's one target, whom its own words name, is not named again."""
        if not self.reaches_several and self._targets() == (amounts[0].target,):
            return [] if amounts[0].total is None else [f"{amounts[0].total} {amounts[0].kind}"]
        if [(each.total, each.target) for each in amounts] == [(None, self.who)] and self._targets() == (None,):
            return []
        return clause.amounts(amounts, lambda id: phrasing.on(self.actor, self.name, id))

    def _targets(self) -> tuple[str | None, ...]:
        return getattr(self.entry.command, "targets", ()) or (getattr(self.entry.command, "target", None),)

    def _falls(self) -> list[str]:
        fallen: dict[str, list[str]] = {}
        for change in self.entry.changes:
            if change.track in ("state", "looks") and change.before is not None and change.after in _FALLEN:
                fallen.setdefault(change.after, []).append(self.name(change.who))
        if not fallen:
            return []
        return [f"{listed(names)} {agreeing(_FALLEN[state], len(names) > 1)}" for state, names in fallen.items()]

    def _with_amount(self, check: Check) -> str:
        """`Aria takes 7 damage`, if the command's words have a place for the amount."""
        around = self.lead.around
        return f"{around[0]} {check.total} {around[1]}".rstrip() if around and check.total is not None else ""

    def _own_deed(self, main: Check) -> tuple[str, list[Check]]:
        """The headline as far as the actor's own roll, and the amounts that it has not told."""
        amounts, lead, ended = self.amounts, self.lead, self.outcome(main)
        deed = agreeing(ended.deed)
        if lead.attack:
            head = f"{lead.words} and {ended.blow or deed}"
            if amounts and amounts[0].target in self._targets():
                first, *amounts = amounts
                head += "" if first.total is None else f" for {first.total}"
        elif lead.tested or not lead.words:
            head = f"{self.name(self.actor)} {self._tested(main, ended, lead.tested or main.what)}"
        elif amounts and main.outcome == "success":
            head = lead.untargeted if lead.untargeted and self._names_each_target() else lead.words
            if all(each.total is None for each in amounts):
                head += f" and {deed}"
        else:
            head = f"{lead.words} and {deed}"
        for each in self.gains:
            head += f", with {each.text}" if each.kind == "gain" else f", {each.text}"
        return head, amounts

    def _tested(self, main: Check, ended: Outcome, what: str) -> str:
        """What the maker of a plain or opposed test does."""
        if ended.to_rivals:
            rivals = [each for each in self.checks if each is not main and each.outcome]
            if main.outcome == "loses":
                rivals = [each for each in rivals if each.outcome == "wins"]
            if against := listed(self.name(each.who) for each in rivals if each.who not in (None, self.actor)):
                return f"{ended.to_rivals} {against} at {what}"
        return ended.at_test.format(deed=agreeing(ended.deed), what=what)

    def _names_each_target(self) -> bool:
        """Whether the clauses after the command's own words will."""
        named = {each.target for each in self.amounts} | {each.who for each in self.checks}
        return self.reaches_several and all(id in named or is_plural(id or "") for id in self._targets())
