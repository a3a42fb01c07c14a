"""The peer's jobs: txtai's hybrid search, and then an extractive reader or an entailment model on the best passages."""

import functools
import json

import torch
import txtai
from speed_jobs import queries, rows, serve, timed, warm
from transformers import AutoModelForQuestionAnswering, AutoModelForSequenceClassification, AutoTokenizer

ENCODER, READER = "sentence-transformers/all-MiniLM-L6-v2", "deepset/roberta-base-squad2"
ENTAILER = "facebook/bart-large-mnli"
READ, LONGEST_INPUT, LONGEST_ANSWER = 3, 512, 30
LONGEST_WHOLE, WINDOW, OVERLAP = 200, 150, 30  # words


def new_index():
    return txtai.Embeddings(path=ENCODER, hybrid=True, maxlength=256)


def passages(work):
    """Pairs of a document's id and some of its text."""
    for document in rows(work / "documents.jsonl"):
        words = (f"{document['title']}. {document['text']}" if document["title"] else document["text"]).split()
        is_short = len(words) <= LONGEST_WHOLE
        for start in [0] if is_short else range(0, len(words) - OVERLAP, WINDOW - OVERLAP):
            yield document["id"], " ".join(words if is_short else words[start : start + WINDOW])


@functools.cache
def loaded(name):
    kind = AutoModelForQuestionAnswering if name == READER else AutoModelForSequenceClassification
    return AutoTokenizer.from_pretrained(name), kind.from_pretrained(name).eval()


@torch.inference_mode()
def read(question, text):
    """The best span's log-odds against "no answer", and its words."""
    tokenizer, model = loaded(READER)
    pair = tokenizer(question, text, truncation="only_second", max_length=LONGEST_INPUT, return_tensors="pt")
    logits = model(**pair)
    starts, ends = logits.start_logits[0], logits.end_logits[0]
    own = [place for place, side in enumerate(pair.sequence_ids()) if side == 1]
    if not own:
        return 0.0, ""
    spans = starts[own, None] + ends[None, own] - starts[0] - ends[0]
    allowed = torch.ones_like(spans, dtype=torch.bool).triu().tril(LONGEST_ANSWER)
    margin, best = spans.where(allowed, -torch.inf).flatten().max(dim=0)
    first, last = (pair.token_to_chars(own[place]) for place in divmod(int(best), len(own)))
    return float(margin), text[first.start : last.end]


@torch.inference_mode()
def entailment(text, claim):
    tokenizer, model = loaded(ENTAILER)
    pair = tokenizer(text, claim, truncation="only_first", max_length=LONGEST_INPUT, return_tensors="pt")
    return float(model(**pair).logits.softmax(dim=1)[0, model.config.label2id["entailment"]])


class Peer:
    def __init__(self, work):
        self.passages, self.index = list(passages(work)), txtai.Embeddings()
        self.index.load(str(work / "index"))

    def search(self, query, within=None, most=5):
        ranked = (self.passages[int(n)] for n, _ in self.index.search(query, len(self.passages) if within else most))
        return [text for document, text in ranked if not within or document in within][:most]

    def ask(self, question, within=None):
        margin, answer = max((read(question, text) for text in self.search(question, within, READ)), default=(0.0, ""))
        return answer if margin > 0 else None

    def verify(self, claim, within=None):
        return max((entailment(text, claim) for text in self.search(claim, within, READ)), default=0.0) >= 0.5


def fetch(work):
    new_index()
    for kind, name in (("ask", READER), ("verify", ENTAILER)):
        if queries(work)[kind]:
            loaded(name)


def add(work, workers):
    """Indexing alone: the encoder is loaded beforehand, and the index is saved afterwards."""
    index, texts = new_index(), list(enumerate(text for _, text in passages(work)))
    time = timed(index.index, texts)
    index.save(str(work / "index"))
    return time


def query(work, kind):
    return warm(getattr(Peer(work), kind), queries(work)[kind]) if hasattr(Peer, kind) else None


def once(work, question):
    print(json.dumps(Peer(work).ask(question)))


if __name__ == "__main__":
    serve(fetch, add, query, once)
