"""The analysis of one document: a pure function of that document and the models."""

import functools
from collections.abc import Iterable
from dataclasses import replace

from hopstone.models.threads import one_thread
from hopstone.nlp.assembly import bind
from hopstone.nlp.normalisation.language import is_english
from hopstone.nlp.normalisation.ocr_correction import correct
from hopstone.nlp.normalisation.ocr_variants import with_other_readings
from hopstone.nlp.normalisation.rewriting import Edit, Rewritten
from hopstone.nlp.normalisation.typography import plain_type
from hopstone.nlp.prose import analyse_prose
from hopstone.nlp.registers.analysis import analyse_rows
from hopstone.nlp.structure.volume import described, unbind
from hopstone.records import Document
from hopstone.records.analysis import Analysis
from hopstone.rows import rows_of


@one_thread()
def analyse(document: Document, parser: str | None = None) -> Analysis:
    """Find a document's passages, sentences, mentions, statements, graphs and vectors."""
    rows = {} if document.graphs else rows_of(document.text, document.rows, document.cells)
    read = functools.partial(_running_text, parser=parser)
    return analyse_rows(document, rows, read) if rows else read(document, ())


def _running_text(document: Document, edits: Iterable[Edit], parser: str | None) -> Analysis:
    """The models read the text with those `edits`, in plain type and without its OCR errors, one segment at a time."""
    plain = read = Rewritten(document.text).edited(edits)
    if not document.graphs:
        plain = plain_type(plain)
        read = correct(plain, f"{document.title or ''} {document.author or ''}")
    parts = ((start, described(segment, analyse_prose(segment, parser))) for start, segment in unbind(document, read))
    analysis = replace(bind(document.text, read, parts), is_english=is_english(read.text))
    return analysis if read is plain else with_other_readings(analysis, document.text)
