"""Checking claims against the documents."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from hopstone.api.collection.base import Base
from hopstone.errors import InputError
from hopstone.query.scope import Within, resolve
from hopstone.records import Finding, Progress
from hopstone.system.controls import require_utf8


class Verifying(Base):
    def verify(
        self,
        text: str,
        *,
        within: Within = None,
        after: str | None = None,
        before: str | None = None,
        author: str | None = None,
        progress: Progress | None = None,
    ) -> list[Finding]:
        """A finding for each claim of a sentence or a whole draft, in order. Headings and questions claim nothing."""
        found = []
        for finding in self.findings(text, within=within, after=after, before=before, author=author):
            found.append(finding)
            if progress:
                progress(finding.end, len(text))
        return found

    def findings(
        self,
        text: str,
        *,
        within: Within = None,
        after: str | None = None,
        before: str | None = None,
        author: str | None = None,
    ) -> Iterator[Finding]:
        """As `verify`, but each claim is checked only when it is asked for. The store is not held in between."""
        from hopstone.query.verification.drafts import claims
        from hopstone.query.verification.verifier import Verifier

        require_utf8(text)
        if not text.strip():
            raise InputError("The draft is empty. Give at least one sentence to check.")
        database = self._store.database
        with database.reading():
            revision, scope = database.revision(), resolve(self._store, within, after, before, author)
        bearers: defaultdict[int, dict[str, str]] = defaultdict(dict)  # in one sentence a name means one person
        for claim in claims(text):
            with database.reading():
                if revision != database.revision():
                    revision, scope = database.revision(), resolve(self._store, within, after, before, author)
                finding = Verifier(self._store, scope, bearers[claim.sentence]).check(claim.text)
            yield replace(finding, start=claim.start, end=claim.end)
