"""Checking a campaign: against the rules, against paper, and against its own chain."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import msgspec

from ...core import Campaign, DamagedFile, FileTrouble, Refusal
from ...core.prose import counted, listed, quoted
from ...core.queries.histories import Step
from ...core.wording.layout import line
from ...events.common import Adjust
from ..framework.app import Answer, App
from ..framework.command_types import command, take_remarks
from ..framework.params import CHARACTER, REMARKS, SESSION, argument, flag, option, pairs, tracks
from ..render import output
from ..render.histories import step_row

if TYPE_CHECKING:
    from ...core.queries.audit import Audit

MOST_SHOWN = 8


@command(
    "audit",
    "audit\naudit --session 1 --all",
    SESSION,
    flag("--all everything", "List all of the information, and unspent points."),
)
def audit(app: App, session: int | None, everything: bool) -> Answer:
    """Judge every entry again, and list all that differ.

    Exits with 1 if anything is open."""
    with output.progress("Auditing", app.campaign.entries) as progress:
        report = app.campaign.audit(session, progress)
    return Answer(
        lambda: msgspec.structs.asdict(report), lambda: _audited(report, everything), int(bool(report.findings))
    )


def _audited(report: "Audit", everything: bool) -> Iterator[str]:
    found = counted(len(report.findings), "open finding") + ":" if report.findings else "nothing is open."
    yield f"Judged {counted(report.entries, 'entry', 'entries')} again: {found}"
    for finding in report.findings:
        yield f"  #{finding.entry} ({finding.kind}) {finding.message}"
        yield f"      {finding.remedy}"
    if kinds := Counter(each.kind for each in report.information if everything or each.kind != "unspent"):
        yield f"For information, {listed(f'{count} {kind}' for kind, count in kinds.items())}:"
        for kind, count in kinds.items():
            shown = [each for each in report.information if each.kind == kind][0 if everything else -MOST_SHOWN :]
            yield from (f"  #{each.entry} {each.message}" for each in shown)
            if count > len(shown):
                yield f"  And {count - len(shown)} earlier: `rosebook audit --all` lists them."


@command("verify", "verify", option("--seal", "SEAL", "Also check that the log still holds all that this seal covers."))
def verify(app: App, seal: str | None) -> Answer:
    """Check that nothing in the file was changed or lost."""
    try:
        with output.progress("Verifying", app.campaign.entries) as progress:
            found: dict[str, Any] = msgspec.to_builtins(app.campaign.verify(seal, progress))
    except DamagedFile as damage:
        faults = [{"entry": damage.entry, "message": damage.message, "remedy": damage.hint}]
        found = {"ok": False, "entries": None, "seal": None, "faults": faults}
    except FileTrouble as trouble:  # it is gone, say, or is no campaign any more
        if backups := Campaign.kept_backups(app.campaign_path()):
            raise FileTrouble(trouble.message, f"{trouble.hint} Its last backup is {backups[-1]}") from None
        raise
    if not found["ok"]:
        found["backups"] = Campaign.kept_backups(app.campaign_path())

    def lines() -> Iterator[str]:
        if found["ok"]:
            intact = counted(found["entries"], "entry is", "entries are")
            yield f"All {intact} as recorded{', and the seal holds' if seal else ''}. Seal: {found['seal']}"
        for fault in found["faults"]:
            yield from (fault["message"], f"  {fault['remedy']}")
        if backups := found.get("backups"):
            yield from ("The backups that `session end` has kept, the latest last:", *(f"  {path}" for path in backups))

    return Answer(lambda: found, lines, int(not found["ok"]))


@command("rebuild", "rebuild")
def rebuild(app: App) -> Answer:
    """Work every sheet out again from the log alone."""
    entries = app.campaign.rebuild()
    return Answer(
        lambda: {"entries": entries}, lambda: [f"Rebuilt every sheet from {counted(entries, 'entry', 'entries')}."]
    )


@command(
    "reconcile",
    "reconcile Aria health=30",
    argument("name", CHARACTER),
    pairs(tracks, required=True),
    flag("--adopt", "Record the difference, so that the log agrees with the paper."),
    *REMARKS,
)
def reconcile(app: App, name: str, keys: dict[str, int | str], adopt: bool, **remarks: Any) -> Answer:
    """Compare a paper sheet's numbers with the log.

    Exits with 1 if they differ, unless the difference is adopted."""
    campaign = app.campaign
    if not adopt:
        found = campaign.view().reconcile(name, keys)
        return Answer(lambda: found, lambda: _reconciled(app, found), int(not found["agrees"]))
    with campaign.batch():
        found = campaign.view().reconcile(name, keys)
        if found["agrees"]:
            return Answer(lambda: found, lambda: _reconciled(app, found))
        receipt = campaign.record(Adjust(name, found["adjustment"]), **take_remarks(remarks))
        _require_agreement(app, campaign.view().reconcile(name, keys))
    return Answer(lambda: {"entry": receipt.entry, "result": found, **found}, lambda: [line(receipt.told)])


def _require_agreement(app: App, found: dict[str, Any]) -> None:
    """A cap, a floor or a death can keep an adjustment from its mark. Refusing takes the batch back."""
    if found["agrees"]:
        return
    row, name = found["differences"][0], found["character"]
    label = app.campaign.game.tracks.get(row["track"], row["track"])
    raise Refusal(
        f"The rules would leave {name}'s {label} at {row['log']}, not {row['paper']}.",
        f"If the paper is right, change that figure or its limit with `rosebook set {quoted(name)} KEY=VALUE`.",
    )


def _parting(row: dict[str, Any]) -> str:
    if row["last_agreed"]:
        return f" They last agreed at #{row['last_agreed']}. Since then:"
    return " They have never agreed. Lately:" if row["since"] else ""


def _reconciled(app: App, found: dict[str, Any]) -> Iterator[str]:
    if found["agrees"]:
        yield f"{found['character']}'s paper sheet agrees with the log."
        return
    for row in found["differences"]:
        label = app.campaign.game.tracks.get(row["track"], row["track"])
        yield f"{found['character']}'s {label} is {row['paper']} on paper and {row['log']} in the log.{_parting(row)}"
        yield from output.table([step_row(Step(**step)) for step in row["since"][-MOST_SHOWN:]], "  ")
    yield "If an entry is wrong, `undo` or `amend` it. If the paper is right all the same, add --adopt."
