"""Runs of one recipe on one benchmark. Whatever is finished is kept in a folder, and is not done again."""

import dataclasses
import functools
import hashlib
import json
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file
from torch import nn
from transformers import AutoModel

from hopstone.errors import ModelError
from hopstone.lab.codred import lexical, metrics, readers
from hopstone.lab.codred.benchmark import Bag, Benchmark
from hopstone.lab.codred.expansion import expand
from hopstone.lab.codred.features import Features
from hopstone.lab.codred.items import Items
from hopstone.lab.codred.models import Ecrim, EndToEnd, Extractor
from hopstone.lab.codred.retrieval import Retrieval, retrieve
from hopstone.lab.codred.settings import Recipe, Variant
from hopstone.lab.codred.texts import Excerpt, Splitter, pretrained
from hopstone.lab.codred.training import device, save, train

Figures = dict[str, dict[str, float | None]]
_NO_PATH = -1e4  # every score of a pair for which the open setting finds nothing


class Experiment:
    """`open_paths` is how many paths a pair gets in the open setting. `say` is told of progress."""

    def __init__(
        self,
        benchmark: Benchmark,
        recipe: Recipe,
        folder: Path,
        open_paths: int = 16,
        say: Callable[[str], None] = lambda message: None,
    ) -> None:
        self.benchmark, self.recipe, self.open_paths = benchmark, recipe, open_paths
        self._folder, self._say = folder, say
        self._given = functools.cache(self._read_split)
        self._expanded = functools.cache(self._expand)

    def figures(self, variant: Variant, seed: int) -> Figures:
        """The scores on "dev", on "open dev", and on "test" if its labels are known, with "cost" in seconds."""

        def measure() -> Figures:
            started = time.process_time()
            model = self.model(variant, seed)
            found = {"dev": self._measure(model, variant, "dev", "closed")}
            if "test" in self.benchmark.bags and self.benchmark.bags["test"][0].gold is not None:
                found["test"] = self._measure(model, variant, "test", "closed", found["dev"]["threshold"])
            found["open dev"] = self._measure(model, variant, "dev", "open")
            return found | {"cost": {"seconds": time.process_time() - started}}

        found: Figures = _kept(self._run_folder(variant, seed) / f"figures-{self.open_paths}.json", measure)
        return found

    def scores(self, variant: Variant, seed: int, split: str) -> metrics.Scores:
        """A row of class scores for each of a split's bags, in the closed setting."""
        path = self._run_folder(variant, seed) / f"{split}-scores.safetensors"
        if not path.exists():
            scores, _ = self._predict(self.model(variant, seed), variant, self.bags(variant, split))
            save({"scores": torch.from_numpy(scores)}, path)
        kept: metrics.Scores = load_file(path)["scores"].numpy()
        return kept

    def submit(self, variant: Variant, seed: int, setting: str, target: Path) -> None:
        """Write CodaLab's file for the test pairs, in the "closed" or the "open" setting."""
        bags = self.bags(variant, "test", setting)
        scores, _ = self._predict(self.model(variant, seed), variant, bags)
        self.benchmark.write_submission(target, setting, bags, scores)

    def model(self, variant: Variant, seed: int) -> Extractor:
        """The model as it is after its last epoch."""
        folder = self._run_folder(variant, seed)
        weights, checkpoint = folder / "model.safetensors", folder / "checkpoint.safetensors"
        model = self._untrained(variant, seed)
        if weights.exists():
            model.load_state_dict(load_file(weights))
            return model
        bags = self.bags(variant, "train")
        self._say(f"Training {variant.name}, seed {seed}")
        items = [item for bag in bags for item in self._items.training(bag, variant.model)]
        items += self._items.intra if variant.intra else []
        folder.mkdir(parents=True, exist_ok=True)
        train(model, items, self.recipe, seed, checkpoint, self._say)
        save(model.state_dict(), weights)
        checkpoint.unlink(missing_ok=True)
        return model

    def bags(self, variant: Variant, split: str, setting: str = "closed") -> list[Bag]:
        """A split's bags, with the variant's bridges."""
        if not variant.bridges:
            return self._given(split, setting)
        return self._expanded(Variant("end-to-end", variant.choice, variant.bridges, variant.knowledge), split, setting)

    @functools.cached_property
    def retrieval(self) -> Retrieval:
        def compute() -> dict[str, Any]:
            self._say("Training the retriever")
            return dataclasses.asdict(retrieve(self.benchmark, self.recipe))

        key = _key(self.benchmark.digest, None if self.recipe.width else self.recipe.encoder)
        return Retrieval(**_kept(self._folder / f"retrieval-{key}.json", compute))

    def _read_split(self, split: str, setting: str) -> list[Bag]:
        return self.benchmark.open_split(split, self.open_paths) if setting == "open" else self.benchmark.split(split)

    def _expand(self, variant: Variant, split: str, setting: str) -> list[Bag]:
        retrieved = {} if variant.choice == "true" else self.retrieval.documents
        return [expand(self.benchmark, retrieved, bag, variant) for bag in self._given(split, setting)]

    def _run_folder(self, variant: Variant, seed: int) -> Path:
        return self._folder / f"runs-{_key(self.benchmark.digest, self.recipe)}" / f"{variant.name}.{seed}"

    def _encoder(self) -> nn.Module:
        name, length = self.recipe.encoder, self.recipe.length
        encoder = pretrained(AutoModel, name, dtype=torch.float32)
        if length > (most := min(encoder.config.max_position_embeddings, self._splitter.tokenizer.model_max_length)):
            raise ModelError(f"{name} cannot read {length} word pieces at once. Pass --length {most}.")
        return encoder.to(device())

    @functools.cached_property
    def _splitter(self) -> Splitter:
        return Splitter(self.recipe.encoder)

    @functools.cached_property
    def _features(self) -> Features:
        recipe = self.recipe
        folder = self._folder / f"features-{_key(recipe.encoder, recipe.length, recipe.bf16)}"
        return Features(self._encoder(), self._splitter, recipe.length, recipe.bf16, folder)

    @functools.cached_property
    def _items(self) -> Items:
        embeddings = self._encoder().get_input_embeddings().weight.detach().cpu().numpy()
        tokenizer = self._splitter.tokenizer

        def prepare(excerpt: Excerpt, names: readers.Names) -> readers.Prepared:
            if self.recipe.lexical:
                return lexical.hashed(excerpt)
            if self.recipe.width:
                return readers.located(excerpt, names, self._features)
            return readers.marked(excerpt, tokenizer.cls_token_id, tokenizer.sep_token_id, len(embeddings))

        return Items(self.benchmark, self._splitter, prepare, embeddings, self.recipe.length)

    def _untrained(self, variant: Variant, seed: int) -> Extractor:
        recipe, classes = self.recipe, len(self.benchmark.relations)
        reader = self._reader(seed)
        is_ecrim = variant.model == "ecrim"
        model = (
            Ecrim(reader, classes, recipe.ecrim_layers, recipe.ecrim_bridges) if is_ecrim else EndToEnd(reader, classes)
        )
        model.to(device())
        return model

    def _reader(self, seed: int) -> nn.Module:
        """The seed is set after any encoder is loaded, which only the first run of a process may need to do."""
        recipe = self.recipe
        source = None if recipe.lexical else self._features if recipe.width else self._encoder()
        torch.manual_seed(seed)
        if not recipe.width:
            return readers.MarkedReader(source, recipe.bf16)
        return readers.CachedReader(source, recipe.width) if source else lexical.LexicalReader(recipe.width)

    def _predict(
        self, model: Extractor, variant: Variant, bags: Sequence[Bag]
    ) -> tuple[metrics.Scores, dict[int, list[float]]]:
        """A row of class scores for each bag, and by its place, how positive each of its paths is."""
        prepared = [self._items.paths(bag, variant.model) for bag in bags]
        order = sorted((at for at, paths in enumerate(prepared) if paths), key=lambda at: len(prepared[at]))
        scores = np.full((len(bags), len(self.benchmark.relations)), _NO_PATH, np.float32)
        positivity: dict[int, list[float]] = {}
        model.eval()
        with torch.no_grad():
            for start in range(0, len(order), self.recipe.together):
                places = order[start : start + self.recipe.together]
                logits = model([prepared[at] for at in places])
                scores[places] = logits.bags.cpu().numpy()
                by_bag = model.positivity(logits.paths).split([len(prepared[at]) for at in places])
                positivity |= {at: each.tolist() for at, each in zip(places, by_bag, strict=True)}
        return scores, positivity

    def _measure(
        self, model: Extractor, variant: Variant, split: str, setting: str, threshold: float | None = None
    ) -> dict[str, float | None]:
        bags = self.bags(variant, split, setting)
        scores, positivity = self._predict(model, variant, bags)
        gold = [bag.gold for bag in bags]
        found: dict[str, float | None] = {**metrics.ranking(scores, gold)}
        if threshold is not None:
            found |= metrics.at_threshold(scores, gold, threshold)
        if setting == "closed" and variant.model != "names":
            found["path AUC"] = _path_auc(bags, positivity)
        return found


def _path_auc(bags: Sequence[Bag], positivity: dict[int, list[float]]) -> float | None:
    """Over the paths as given, so that it compares with and without bridges: each takes the best of its expansions."""
    best: dict[tuple[int, str, str], tuple[float, bool]] = {}
    for at, scores in positivity.items():
        for path, score in zip(bags[at].paths, scores, strict=True):
            before, is_positive = best.get((at, *path[:2]), (score, False))
            best[at, path.head_document, path.tail_document] = max(before, score), is_positive or path.label > 0
    return metrics.path_auc([score for score, _ in best.values()], [label for _, label in best.values()])


def _key(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:10]


def _kept(path: Path, compute: Callable[[], Any]) -> Any:
    """The JSON in a file, which is computed first if it is not there."""
    if not path.exists():
        text = json.dumps(compute())
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".draft")
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    return json.loads(path.read_text(encoding="utf-8"))
