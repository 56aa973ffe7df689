"""What a release makes of a campaign when it judges every entry again. `frozen/` holds what each one made."""

from rosebook.core.history.verdicts import Case


def judged(campaign):
    audit = campaign.audit()
    return {
        "findings": [f"{finding.entry} {finding.kind}" for finding in audit.findings],
        "dice": dict(_dice(campaign)),
    }


def _dice(campaign):
    """For each entry with dice: their stored roles, and whose roll each set of faces becomes."""
    story, state = campaign.view().story, campaign.game.new_state()
    for slot in story.slots(0, story.head):
        if slot.standing and (ruling := Case(story, slot).judge(state)).dice:
            rolls = [f"{check.who} {list(check.faces)}" for check in ruling.checks if check.faces]
            roles = "; ".join(sorted(story.workings(slot.n, slot.by).dice))
            yield str(slot.n), f"{roles} = {'; '.join(rolls)}"
        campaign.game.fold.evolve(state, slot.events)


def event_kinds(campaign):
    """The kinds of event that any version of any entry holds."""
    story = campaign.view().story
    return {type(event) for slot in story.slots(0, story.head) for event in story.ever(slot.n)}
