"""A SPRING-style seq2seq checkpoint as the AMR parser. It needs the lab extra."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hopstone.amr.align import align
from hopstone.amr.graph import SentenceGraph
from hopstone.amr.linear import restore
from hopstone.errors import ModelError

_LONGEST = 1024  # tokens in or out, unless the model has fewer positions
_BATCH = 8
_SPACE_MARKS = ("Ġ", "▁")


class NeuralParser:
    """Any encoder-decoder that transformers can load, trained to write linearised AMR.

    `checkpoint` is a folder or a name on the Hugging Face hub. Code that comes with it is never run.
    Raises `ModelError` if it does not load.
    """

    def __init__(self, checkpoint: str | Path, beams: int = 1) -> None:
        try:
            import torch
            from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
        except ImportError as error:
            raise ModelError('A neural parser needs the lab extra. In a clone, run `pip install ".[lab]"`.') from error
        try:
            self._model = AutoModelForSeq2SeqLM.from_pretrained(str(checkpoint), trust_remote_code=False)
            self._tokenizer = AutoTokenizer.from_pretrained(str(checkpoint), trust_remote_code=False)
        except Exception as error:  # transformers passes on the exceptions of the hub, safetensors and torch
            cause = (str(error).strip() or type(error).__name__).splitlines()[0]
            raise ModelError(
                f"The parser {checkpoint} does not load ({cause}). Give the folder or hub name of a seq2seq model "
                "and its tokenizer, as save_pretrained writes them."
            ) from error
        self._model.to("cuda" if torch.cuda.is_available() else "cpu").eval()
        self._beams = beams
        self._longest = min(getattr(self._model.config, "max_position_embeddings", _LONGEST), _LONGEST)
        tokenizer = self._tokenizer
        self._control = {tokenizer.bos_token_id, tokenizer.eos_token_id, tokenizer.pad_token_id}

    def parse(self, sentences: Sequence[str]) -> list[SentenceGraph]:
        """A valid graph for each sentence, with spans counted from the sentence's start.

        It is degraded if the sentence was too long, or the model's output was unfinished or beyond repair.
        """
        by_length = sorted(
            (place for place, text in enumerate(sentences) if text.strip()), key=lambda place: len(sentences[place])
        )
        graphs: dict[int, SentenceGraph] = {}
        for start in range(0, len(by_length), _BATCH):
            places = by_length[start : start + _BATCH]
            graphs.update(zip(places, self._parse_batch([sentences[place] for place in places]), strict=True))
        return [graphs.get(place) or restore("") for place in range(len(sentences))]

    def _parse_batch(self, sentences: list[str]) -> list[SentenceGraph]:
        texts = [" ".join(sentence.split()) for sentence in sentences]
        lengths = [len(ids) for ids in self._tokenizer(texts, verbose=False)["input_ids"]]
        inputs = self._tokenizer(texts, padding=True, truncation=True, max_length=self._longest, return_tensors="pt")
        outputs = self._model.generate(
            **{name: inputs[name].to(self._model.device) for name in ("input_ids", "attention_mask")},
            max_length=self._longest,
            num_beams=self._beams,
            do_sample=False,
            no_repeat_ngram_size=0,  # BART's own setting forbids ") ) )"
            forced_eos_token_id=None,
        )
        graphs = []
        for sentence, length, ids in zip(sentences, lengths, outputs.tolist(), strict=True):
            restored = restore(self._text(ids))
            cut_short = length > self._longest or self._tokenizer.eos_token_id not in ids[1:]
            spans = align(restored.graph, sentence)
            graphs.append(dataclasses.replace(restored, spans=spans, degraded=restored.degraded or cut_short))
        return graphs

    def _text(self, ids: list[int]) -> str:
        """Pointers and `<lit>` may be special tokens, so only the control tokens are skipped."""
        options: dict[str, Any] = {"skip_special_tokens": False, "clean_up_tokenization_spaces": False}
        text: str = self._tokenizer.decode([each for each in ids if each not in self._control], **options)
        for mark in _SPACE_MARKS:  # SPRING's added tokens carry the mark, which a tokenizer may leave undecoded
            text = text.replace(mark, " ")
        return text
