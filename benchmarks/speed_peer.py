"""The peer's jobs: txtai's hybrid search, and an extractive reader of the three best documents."""

import json

import torch
import txtai
from speed_jobs import queries, rows, serve, timed, warm
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

ENCODER, READER = "sentence-transformers/all-MiniLM-L6-v2", "deepset/roberta-base-squad2"
READ, LONGEST_INPUT, LONGEST_ANSWER = 3, 512, 30


def new_index():
    return txtai.Embeddings(path=ENCODER, hybrid=True, maxlength=256)


def texts(work):
    return {d["id"]: f"{d['title']}. {d['text']}" if d["title"] else d["text"] for d in rows(work / "documents.jsonl")}


class Reader:
    def __init__(self):
        self.tokenizer = AutoTokenizer.from_pretrained(READER)
        self.model = AutoModelForQuestionAnswering.from_pretrained(READER).eval()

    @torch.inference_mode()
    def read(self, question, text):
        """The best span's log-odds against "no answer", and its words."""
        pair = self.tokenizer(question, text, truncation="only_second", max_length=LONGEST_INPUT, return_tensors="pt")
        logits = self.model(**pair)
        starts, ends = logits.start_logits[0], logits.end_logits[0]
        own = [place for place, side in enumerate(pair.sequence_ids()) if side == 1]
        if not own:
            return 0.0, ""
        spans = starts[own, None] + ends[None, own] - starts[0] - ends[0]
        allowed = torch.ones_like(spans, dtype=torch.bool).triu().tril(LONGEST_ANSWER)
        margin, best = spans.where(allowed, -torch.inf).flatten().max(dim=0)
        first, last = (pair.token_to_chars(own[place]) for place in divmod(int(best), len(own)))
        return float(margin), text[first.start : last.end]


class Peer:
    def __init__(self, work):
        self.texts, self.reader, self.index = texts(work), Reader(), txtai.Embeddings()
        self.index.load(str(work / "index"))

    def search(self, query):
        return self.index.search(query, 5)

    def ask(self, question):
        found = self.index.search(question, READ)
        margin, answer = max((self.reader.read(question, self.texts[id]) for id, _ in found), default=(0.0, ""))
        return answer if margin > 0 else None


def fetch(work):
    new_index()
    Reader()


def add(work, workers):
    """Indexing alone: the encoder is loaded beforehand, and the index is saved afterwards."""
    index, documents = new_index(), list(texts(work).items())
    time = timed(index.index, documents)
    index.save(str(work / "index"))
    return time


def query(work):
    peer, questions = Peer(work), queries(work)["questions"]
    return {"search": warm(peer.search, questions), "ask": warm(peer.ask, questions)}


def once(work, question):
    print(json.dumps(Peer(work).ask(question)))


if __name__ == "__main__":
    serve(fetch, add, query, once)
