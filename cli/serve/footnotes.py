"""What the live pages add beneath an entry, from its rolls as that page's view has them."""

from collections.abc import Iterator

from ...core.prose import listed
from ...core.wording.entry_view import EntryView


def footnotes(entry: EntryView) -> Iterator[str]:
    # The players' view has no total for damage to an NPC, since it would give their armour away.
    damage = (check for check in entry.checks if check.kind == "damage" and check.total is None)
    untotalled = (check for check in damage if len(check.faces) + len(check.modifiers) > 1)
    sums = (sum(check.faces) + sum(each.amount for each in check.modifiers) for check in untotalled)
    for total in dict.fromkeys(total for total in sums if total > 0):
        yield f"That makes {total} damage, before the target’s defences."
    thrown = [check for check in entry.checks if check.faces]
    if any(check.origin == "typed" for check in thrown):
        rolled = (
            each.what if each.kind == "test" else f"the {each.kind}" for each in thrown if each.origin == "rolled"
        )
        if named := listed(dict.fromkeys(rolled)):
            yield f"Rosebook rolled {named}."
