"""What an add did, and what a store holds, laid out for a person to read."""

from collections.abc import Sequence

from hopstone.apps.cli.common import count, say
from hopstone.records import AddReport, Status


def report(report: AddReport, was_pruned: bool = False) -> None:
    others = {
        "updated": report.updated,
        "moved": report.moved,
        "unchanged": report.unchanged,
        "removed": report.removed,
        "failed": len(report.failed),
    }
    say(
        ", ".join([f"Added {count(report.added, 'document')}", *(f"{n:,} {word}" for word, n in others.items() if n)])
        + "."
    )
    if report.skipped:
        skipped = count(len(report.skipped), "file")
        say(f"Skipped {skipped} of a kind that Hopstone does not read: {some(report.skipped, 3)}")
    if report.vanished:
        fate = "and removed from the store" if was_pruned else "but kept until you add again with --prune"
        say(f"{len(report.vanished):,} vanished, {fate}: {some(report.vanished, 10)}")
    if report.renamed:
        given = some([f"{wanted} as {id}" for wanted, id in report.renamed], 3)
        say(f"Where an id was taken, both documents are kept ({len(report.renamed):,}): {given}")
    if report.left_out:
        left_out = some(report.left_out, 10)
        say(f"{len(report.left_out):,} removed earlier, and left out until added by name or with --restore: {left_out}")
    if report.restored:
        say(f"Brought back {count(report.restored, 'document')} that had been removed.")


def status(status: Status) -> None:
    say((status.store, "bold"), f" ({status.bytes / 1e6:,.1f} MB, format {status.format})")
    text = {"document": status.documents, "passage": status.passages, "sentence": status.sentences}
    say(*(f"{count(number, noun)}, " for noun, number in text.items()), count(status.words, "word"), indent=2)
    entities = count(status.entities, "entity", "entities")
    say(f"{entities}, {count(status.mentions, 'mention')}, {count(status.facts, 'fact')}", indent=2)
    if status.removals:
        say(f"{count(status.removals, 'removed document')}, kept out until added by name", indent=2)
    if status.knowledge_base:
        say(f"{count(status.knowledge_base, 'entry', 'entries')} in the knowledge base", indent=2)
    if status.degraded:
        say(
            f"{count(status.degraded, 'sentence')} with a degraded graph (too long, or badly parsed)",
            indent=2,
        )
    if status.outdated:
        outdated = f"{count(status.outdated, 'document')} analysed by other models, or by another version."
        say((f"{outdated} Run `hopstone add --reanalyse`.", "yellow"), indent=2)
    if status.writer:
        say((f"Held by {status.writer}", "yellow"), indent=2)
    if status.interrupted:
        say(("The last change was cut short. Run `hopstone add` again, or `status --check`.", "yellow"), indent=2)
    if status.unerased and not status.writer:
        say(("Removed text may still be on the disk. `hopstone status --check` erases it.", "yellow"), indent=2)
    if status.unread:
        say(("Sent to the server but not read. If it has stopped, add them again", "bold yellow"))
        say(", ".join(status.unread), indent=2)
    if status.failed:
        say(("Failed", "bold red"))
    for failure in status.failed:
        say((failure.source, "cyan"), f": {failure.reason}", indent=2)


def some(names: Sequence[str], most: int) -> str:
    return ", ".join(names[:most]) + (", ..." if len(names) > most else "")
