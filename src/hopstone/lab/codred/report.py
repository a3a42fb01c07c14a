"""Every experiment of the paper that needs no judge, as one Markdown page with its plots and its raw figures."""

import dataclasses
import functools
import json
import os
import platform
import statistics
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch

from hopstone.lab.codred import bootstrap, metrics, plots
from hopstone.lab.codred.experiment import Experiment, Figures
from hopstone.lab.codred.settings import Model, Variant

_MODELS: dict[Model, str] = {"end-to-end": "End-to-End", "ecrim": "ECRIM"}
_MEASURES = ("F1", "AUC", "P@500", "P@1000")
_MOST_BRIDGES = 5
_TRUE = "True bridge"


class Report:
    """`bridges` is the number for each path wherever Figure 2 does not vary it. `ecrim` adds that model's runs."""

    def __init__(self, experiment: Experiment, seeds: int, bridges: int, ecrim: bool) -> None:
        self._experiment, self._seeds = experiment, seeds
        self._benchmark = experiment.benchmark
        filters = {"PILOT": True} if self._benchmark.has_knowledge else {}
        self._pilots = {
            label: Variant("end-to-end", "pilot", bridges, filtered)
            for label, filtered in (filters | {"PILOT (− Wikidata)": False}).items()
        }
        self._systems = {"Names only": Variant("names", intra=False)}
        self._models = {model: name for model, name in _MODELS.items() if ecrim or model != "ecrim"}
        for model, name in self._models.items():
            self._systems[name] = Variant(model)
            self._systems |= {f"{name} + {k}": dataclasses.replace(v, model=model) for k, v in self._pilots.items()}
        if self._benchmark.distant.counts:
            self._systems["End-to-End (− intra-document)"] = Variant(intra=False)
        self._numbers = {0: Variant()}
        self._numbers |= {k: Variant("end-to-end", "pilot", k) for k in range(1, _MOST_BRIDGES + 1)}
        self._choices = {
            "No bridge": Variant(),
            "Random": Variant("end-to-end", "random", bridges),
            "Shared": Variant("end-to-end", "shared", bridges),
            **self._pilots,
        }
        if self._benchmark.true_bridges:
            self._choices[_TRUE] = Variant("end-to-end", "true", 1)
        self._runs: dict[Variant, list[Figures]] = {}

    def write(self, folder: Path) -> Path:
        """Do the runs that are not yet done, and return the page."""
        folder.mkdir(parents=True, exist_ok=True)
        groups = (self._systems, self._numbers, self._choices)
        self._runs = {variant: [] for group in groups for variant in group.values()}
        for seed in range(self._seeds):  # outermost, so that work cut short still makes a report with fewer seeds
            for variant, done in self._runs.items():
                done.append(self._experiment.figures(variant, seed))
        plots.by_number({k: self._spread(v, "dev", "F1") for k, v in self._numbers.items()}, folder / "figure-2.png")
        plots.by_choice({k: self._spread(v, "dev", "F1") for k, v in self._choices.items()}, folder / "figure-3.png")
        runs = ({"variant": v.name, "seed": n, **run} for v, each in self._runs.items() for n, run in enumerate(each))
        (folder / "runs.jsonl").write_text("".join(json.dumps(run) + "\n" for run in runs), encoding="utf-8")
        sections = (self._opening, self._gains, self._extraction, self._retriever, self._analyses, self._statistics)
        parts = [part for section in sections for part in section()]
        (folder / "report.md").write_text("\n\n".join(parts) + "\n", encoding="utf-8")
        return folder / "report.md"

    def _opening(self) -> Iterable[str]:
        minutes = sum(run["cost"]["seconds"] or 0 for runs in self._runs.values() for run in runs) / 60
        recipe = ", ".join(f"{name} {value}" for name, value in dataclasses.asdict(self._experiment.recipe).items())
        yield f"# PILOT on {self._benchmark.about.name}"
        yield (
            f"Written by `hopstone lab codred report`. A value is a percentage, the mean over {self._seeds} seeds, "
            "with the sample deviation in brackets. Tables and figures are numbered as in the paper."
        )
        rows = [
            ["Recipe", recipe],
            ["Bridges for each path", str(self._choices["Random"].bridges)],
            ["Runs", f"{len(self._runs) * self._seeds}, in {minutes:.0f} processor minutes"],
            ["Report made on", _hardware()],
        ]
        yield table(["Setting", "Value"], rows)

    def _gains(self) -> Iterable[str]:
        splits = [split for split in ("dev", "test") if split in self._runs[Variant()][0]]
        columns = [(split, measure) for split in splits for measure in ("F1", "AUC")]

        @functools.cache
        def samples(variant: Variant, split: str) -> bootstrap.Samples:
            runs = [self._experiment.scores(variant, seed, split) for seed in range(self._seeds)]
            return bootstrap.resampled(runs, [bag.gold for bag in self._benchmark.split(split)])

        def gain(one: Variant, other: Variant, split: str, measure: str) -> str:
            found = bootstrap.difference(samples(one, split)[measure], samples(other, split)[measure])
            return "{:+.1f} [{:+.1f}, {:+.1f}]".format(*found)

        compared = [(label, "No bridge") for label in (_TRUE, "Random", "Shared") if label in self._choices]
        compared += [(label, baseline) for label in self._pilots for baseline in ("No bridge", "Random", "Shared")]
        pairs = {f"{one} over {other.lower()}": (self._choices[one], self._choices[other]) for one, other in compared}
        if "ecrim" in self._models:
            pairs |= {
                f"ECRIM + {k} over ECRIM": (self._systems[f"ECRIM + {k}"], Variant("ecrim")) for k in self._pilots
            }
        yield "## What bridges gain"
        yield (
            "In points, for End-to-End in the closed setting. The brackets are 95% intervals from a paired bootstrap: "
            f"{bootstrap.RESAMPLES:,} resamples of the entity pairs and of the seeds."
        )
        rows = [[label, *(gain(*variants, *column) for column in columns)] for label, variants in pairs.items()]
        yield table(["", *map(" ".join, columns)], rows)
        yield "The share of dev's paths for which some chosen bridge's page is as the column says."
        shares = {label: self._found(variant) for label, variant in self._choices.items() if variant.bridges}
        rows = [[label, *(f"{share:.1f}" for share in each.values())] for label, each in shares.items()]
        yield table(["", *shares["Random"]], rows)

    def _found(self, variant: Variant) -> dict[str, float]:
        pages: dict[tuple[str, str, str], list[str]] = {}
        for bag in self._experiment.bags(variant, "dev"):
            for path in bag.paths:
                chosen = pages.setdefault((f"{bag.head}#{bag.tail}", path.head_document, path.tail_document), [])
                chosen += [path.bridge_document] if path.bridge_document else []
        counts, true = self._benchmark.library.counts, self._benchmark.true_bridges
        tests = {
            "Found": [bool(titles) for titles in pages.values()],
            "Names head and tail": [
                any(counts[title].keys() >= set(key.split("#")) for title in titles)
                for (key, _, _), titles in pages.items()
            ],
            "The true bridge's": [true[path][1] in titles for path, titles in pages.items() if path in true],
        }
        return {column: 100 * statistics.mean(passed) for column, passed in tests.items() if passed}

    def _extraction(self) -> Iterable[str]:
        yield "## Table 1: relation extraction in the closed setting"
        yield "Dev. F1 is at the best threshold for the split itself, as CodRED defines it."
        yield self._table(self._systems, "dev", _MEASURES)
        if "test" in self._runs[Variant()][0]:
            yield "Test. Fixed F1, and macro F1 over the relations, are at the threshold that was best on dev."
            yield self._table(self._systems, "test", (*_MEASURES, "fixed F1", "macro F1"))
            frequencies = Counter(label for bag in self._benchmark.split("train") for label in bag.gold or ())
            row = np.array([frequencies[label] for label in range(len(self._benchmark.relations))], np.float32)
            gold = [bag.gold for bag in self._benchmark.split("test")]
            prior = metrics.ranking(np.tile(row, (len(gold), 1)), gold)
            yield "Ranking the relations by frequency alone has an F1 of {F1:.1f} and an AUC of {AUC:.1f}.".format(
                **prior
            )
        if self._benchmark.about.mask_names:
            yield "Names are masked for every model but the one that sees only names."
        yield f"The same models on dev in the open setting, with up to {self._experiment.open_paths} retrieved paths."
        yield self._table(self._systems, "open dev", _MEASURES)

    def _retriever(self) -> Iterable[str]:
        measures = [(split, measure) for split in ("dev", "test") for measure in ("Hits@1", "R@5", "MRR")]
        rows = [
            [method, *(f"{found[split][measure]:.1f}" for split, measure in measures)]
            for method, found in self._experiment.retrieval.figures.items()
        ]
        yield "## Table 2: the entity-aware retriever"
        yield f"Each page is asked for by its withheld title, among {len(self._benchmark.library.counts):,}. One seed."
        yield table(["Method", *map(" ".join, measures)], rows)

    def _analyses(self) -> Iterable[str]:
        yield "## Table 3: telling positive paths from n/a paths"
        yield "The area under the ROC curve on dev. An expanded path takes the best score of its expansions."
        yield self._table({k: v for k, v in self._systems.items() if v.model != "names"}, "dev", ["path AUC"])
        yield "## Figure 2: the number of bridges"
        yield "On dev, without the Wikidata filter."
        yield "![End-to-End's F1 with 0 to 5 of PILOT's bridges for each path](figure-2.png)"
        yield self._table({f"k = {k}": v for k, v in self._numbers.items()}, "dev", ["F1", "AUC"])
        yield "## Figure 3: the choice of bridges"
        yield "![End-to-End's F1 with no, random, shared and PILOT's bridges](figure-3.png)"
        for split in ("dev", "test"):
            if split in self._runs[Variant()][0]:
                yield f"On {split}:"
                yield self._table(self._choices, split, ["F1", "AUC"])

    def _statistics(self) -> Iterable[str]:
        counts = {split: self._benchmark.statistics(split) for split in self._benchmark.bags}
        yield "## Table 5: the data"
        rows = [[name, *(_number(each.get(name)) for each in counts.values())] for name in counts["train"]]
        yield table(["", *counts], rows)
        yield "## Table 6: the retriever's data"
        pairs = self._experiment.retrieval.pairs
        yield table(["", *pairs], [["Query and page pairs", *map(_number, pairs.values())]])
        yield "## Table 7: the dev paths for which a bridge is found"
        columns = {"Bridge, n/a": (1, 0), "Bridge, positive": (1, 1), "None, n/a": (0, 0), "None, positive": (0, 1)}
        rows = []
        for label, variant in self._pilots.items():
            bags = self._experiment.bags(dataclasses.replace(variant, bridges=1), "dev")
            found = Counter[tuple[int, int]]((p.bridge is not None, p.label > 0) for bag in bags for p in bag.paths)
            rows.append([label, *(_number(found[key]) for key in columns.values())])
        yield table(["", *columns], rows)

    def _table(self, variants: Mapping[str, Variant], split: str, measures: Sequence[str]) -> str:
        def cell(variant: Variant, measure: str) -> str:
            if self._runs[variant][0][split].get(measure) is None:
                return "–"
            mean, deviation = self._spread(variant, split, measure)
            return f"{mean:.1f} ({deviation:.1f})" if self._seeds > 1 else f"{mean:.1f}"

        return table(["", *measures], [[label, *(cell(v, each) for each in measures)] for label, v in variants.items()])

    def _spread(self, variant: Variant, split: str, measure: str) -> plots.Spread:
        values = [run[split][measure] or 0 for run in self._runs[variant]]
        return statistics.mean(values), statistics.stdev(values) if len(values) > 1 else 0


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def _number(value: int | None) -> str:
    return "–" if value is None else f"{value:,}"


def _hardware() -> str:
    processor = f"{platform.machine()} with {os.cpu_count()} cores, of which torch used {torch.get_num_threads()}"
    return f"{processor}; {torch.cuda.get_device_name() if torch.cuda.is_available() else 'no GPU'}"
