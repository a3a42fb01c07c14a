"""Running a plan. Each step gives its likeliest results, or one refusal that says where the documents fell silent."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from hopstone.english.dates import bounds, in_words, overlaps
from hopstone.query.answering.execution import arithmetic
from hopstone.query.answering.execution.lookups import Lookups
from hopstone.query.answering.execution.results import SETTLED, Result
from hopstone.query.answering.finding.finder import LEAST
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.naming import Named
from hopstone.query.answering.grammar.question import Part, Phrase, Question, spelt
from hopstone.query.answering.planning import plan as steps
from hopstone.query.answering.planning.plan import Plan
from hopstone.query.answering.values import date_in

Bound = dict[Named, Sequence[Part]]

_LENIENCE = 0.7  # the share of the threshold that a bridge needs, and that a whole chain does
_PROPOSED = 0.5  # the same for an item of a list that a further step will test
_BRIDGES = 2  # that are tried for one slot
_MOST_LOOKUPS = 48
_MOST_READ = 12  # items of a list, for each of which a further step reads prose


class Executor:
    def __init__(self, lookups: Lookups) -> None:
        self._lookups = lookups
        self._lookups_made = itertools.count()
        self._bridges: set[str] = set()

    def answer(self, plan: Plan) -> Result:
        """The likeliest result, with any that its own sentence gives as surely: both directors of a film."""
        first, *others = self.run(plan, {})
        sure = (each for each in others if each.confidence >= SETTLED and each.named and first.named)
        fellows = [each for each in sure if each.steps[-1].evidence == first.steps[-1].evidence and not first.records]
        if not fellows:
            return first
        text = "; ".join(each.text or "" for each in (first, *fellows))
        return replace(first, text=text, steps=(*first.steps[:-1], replace(first.steps[-1], answer=text)))

    def run(self, plan: Plan, bound: Bound, least: float = LEAST) -> list[Result]:
        """`bound` has what stands in each slot. An answer needs a probability of at `least` this."""
        match plan:
            case steps.Given(phrases):
                return [_given(phrase) for phrase in phrases]
            case steps.Lookup(question) if next(self._lookups_made) >= _MOST_LOOKUPS:
                return [Result.silent(question.bound(bound), "The question has too many steps. Ask it in parts.")]
            case steps.Lookup(question, description):
                step = replace(plan, question=question.bound(bound), description=_in(description, bound))
                return self._lookups.one(step, least, self._bridges)
            case steps.Every(question):
                return [self._lookups.every(question.bound(bound), least)]
            case steps.Verify(question):
                return [self._lookups.verdict(question.bound(bound))]
            case steps.Chain():
                return self._chain(plan, bound, least)
            case steps.Either(ways):
                return self._either(ways, bound, least)
            case steps.During():
                return self._during(plan, bound, least)
            case steps.Besides():
                return self._besides(plan, bound, least)
        return [self._reckon(plan, plan.question.bound(bound), bound)]

    def _reckon(self, plan: Plan, question: Question, bound: Bound) -> Result:
        match plan:
            case steps.Each(_, parts):
                return _each(question, [self.run(part, bound)[0] for part in parts])
            case steps.Filter():
                return self._filter(plan, question, bound)
            case steps.Order():
                return self._order(plan, question, bound)
            case steps.Aggregate(_, function, items):
                if (listed := self.run(items, bound)[0]).text is None:
                    return Result.silent(question)
                if function in ("sum", "mean"):
                    return arithmetic.total(question, listed, function == "mean")
                return (arithmetic.count if function == "count" else arithmetic.commonest)(question, listed)
            case steps.Same(_, parts):
                answers = [self.run(part, bound) for part in parts]
                return _refusal([each[0] for each in answers]) or arithmetic.same(question, answers)
            case steps.Interval(_, start, end, is_age):
                dates = self._values([start, end], bound)
                return _refusal(dates) or arithmetic.interval(question, dates[0], dates[1], is_age)
            case steps.Compare(_, _, keys):
                values = self._values(keys, bound)
                return _refusal(values) or _compared(plan, question, values)
        raise TypeError(plan)

    def _either(self, ways: Sequence[Plan], bound: Bound, least: float) -> list[Result]:
        """What is reckoned from rows or letters comes first, but what is reckoned from prose only if nothing is stated.

        A chain that holds is not outbid by a reading of the whole question, which may have passed over the inner step.
        Nor is a list outbid by one of its items.
        """
        for way in (way for way in ways if self._is_on_record(way, bound)):
            if (reckoned := self.run(way, bound, least)[0]).text:
                return [self._beside_stated(reckoned, ways, bound)]
        found: list[Result] = []
        for way in ways:
            best = max((each.confidence for each in found), default=0.0)
            if best >= SETTLED or (best and isinstance(way, steps.Aggregate)) or any(each.items[1:] for each in found):
                break
            found += self.run(way, bound, least)
            if isinstance(way, steps.Chain) and any(each.confidence >= LEAST for each in found):
                break
        return _ranked(found) or [max(found, key=lambda each: (bool(each.steps[-1].evidence), len(each.steps)))]

    def _beside_stated(self, reckoned: Result, ways: Sequence[Plan], bound: Bound) -> Result:
        """A count or a sum, with any other figure that a sentence gives for it."""
        asked = [way for way in ways if isinstance(way, steps.Lookup) and reckoned.value][:1]
        stated = [each for way in asked for each in self.run(way, bound) if each.value and not each.row]
        return replace(reckoned, conflicts=tuple(each for each in stated if not each.agrees_with(reckoned)))

    def _is_on_record(self, plan: Plan, bound: Bound) -> bool:
        if not (isinstance(plan, steps.Aggregate | steps.Order) and isinstance(plan.items, steps.Every)):
            return False
        return bool(self._lookups.records(plan.items.question.bound(bound), every=True))

    def _chain(self, plan: steps.Chain, bound: Bound, least: float) -> list[Result]:
        inner = self.run(plan.inner, bound, LEAST if isinstance(plan.inner, steps.Every) else LEAST * _LENIENCE)
        inner = inner if inner[0].text else self._any_of(plan.inner, bound) or inner
        if inner[0].text is None:
            return inner
        if len(inner[0].items) > 1:
            return [self._for_each(plan, inner[0], bound, least)]
        found: list[Result] = []
        bridges = list(self._bindings(inner))
        for between, name in bridges[:_BRIDGES]:
            if found and between.confidence < max(inner[0].confidence * _LENIENCE, *(e.confidence for e in found)):
                break
            self._bridges |= {each.id for each in between.named if between.confidence >= LEAST}
            for result in self.run(plan.outer, bound | {plan.slot: [name]}, least):
                if result.text and result.confidence * between.confidence < least * _LENIENCE:
                    result = result.refused()
                said = f"{between.steps[-1].question} {between.text}. {result.note}"
                rivals = [each for each, _ in bridges if each is not between and each.confidence >= SETTLED]
                chained = result.after(between)
                found.append(_one_of(chained, between, rivals) if result.text else replace(chained, note=said))
        return _ranked(found) or found[:1] or [inner[0].refused()]

    def _any_of(self, plan: Plan, bound: Bound) -> list[Result]:
        """Where several would do, as for "a play that Ada acted in", none is likely to be the one answer."""
        if not isinstance(plan, steps.Lookup) or form(plan.question).verb is None:
            return []
        return _ranked(self._lookups.every(plan.question.bound(bound)).records)

    def _for_each(self, plan: steps.Chain, listed: Result, bound: Bound, least: float) -> Result:
        """ "Where were Ada's children born?" has an answer for each child."""
        pairs = list(self._bindings(listed.items))[:_MOST_READ]
        results = [self.run(plan.outer, bound | {plan.slot: [name]}, least)[0] for _, name in pairs]
        answered = [each for each in results if each.text]
        if not answered:
            return results[0].after(listed) if results else listed.refused()
        joined = Result.listing(answered)
        note = f"Found for {len(answered)} of {len(listed.items)}."
        return replace(joined, steps=tuple(step for each in answered for step in each.steps), note=note).after(listed)

    def _bindings(self, results: Sequence[Result]) -> Iterator[tuple[Result, Part]]:
        """Those that can fill a slot: an entity and no namesake of it, a name that is no entity, or a value."""
        store = self._lookups.store
        for result in results:
            if result.referent:
                known = store.graph.known([result.referent.id])[result.referent.id]
                yield result, Named.of(store, known.entity.name, [known])
            elif result.text and result.value:
                yield result, result.text
            elif result.text and not result.named and result.text.istitle():
                yield result, Named.of(store, result.text, [])

    def _during(self, plan: steps.During, bound: Bound, least: float) -> list[Result]:
        """Of several who had taken an office by then, the last to take it holds it."""
        question = plan.question.bound(bound)
        records = self._lookups.every(question, least).records
        timed = [(bounds(each.time)[0], each) for each in records if each.time and overlaps(each.time, plan.period)]
        if timed:
            return [max(timed, key=lambda each: (each[0], each[1].confidence))[1]]
        if lookups := self._lookups.during(plan.period):
            note = f"From what was written in {in_words(plan.period)}."
            results = lookups.one(steps.Lookup(question, period=plan.period), least, set())
            if results[0].text:
                return [replace(each, note=note) for each in results]
        return [Result.silent(question, f"They do not say, for {in_words(plan.period)}: {question}")]

    def _besides(self, plan: steps.Besides, bound: Bound, least: float) -> list[Result]:
        results = self.run(plan.plan, bound, least)
        if results[0].text is None:
            return results
        others = self.run(plan.other, bound)
        kept = [each for each in results if not any(set(each.named) & set(other.named) for other in others)]
        return others if others[0].text is None else kept or [results[0].refused()]

    def _filter(self, plan: steps.Filter, question: Question, bound: Bound) -> Result:
        assert isinstance(plan.items, steps.Given)
        verdicts = [(each, self.run(plan.condition, bound | {plan.slot: each})[0]) for each in plan.items.phrases]
        if not (chosen := [(phrase, verdict) for phrase, verdict in verdicts if verdict.text == "yes"]):
            return Result.silent(question)
        return Result.reasoned(question, "; ".join(spelt(phrase) for phrase, _ in chosen), [v for _, v in chosen])

    def _order(self, plan: steps.Order, question: Question, bound: Bound) -> Result:
        listed = self.run(plan.items, bound, LEAST * _PROPOSED if plan.key else LEAST)[0]
        if listed.text is None:
            return Result.silent(question)
        items = list(listed.records) if listed.is_complete else listed.items
        if len(items) == 1 and not listed.is_complete:
            only = replace(listed, confidence=listed.confidence / 2, note="No other was found to compare it with.")
            return only if only.confidence >= LEAST and plan.sense in ("earlier", "later") else Result.silent(question)
        ordered = [each for each in items if each.row or not plan.key]
        ordered += [each for each in items if plan.key and not each.row][:_MOST_READ]
        keys = [self._key(plan, item, bound) for item in ordered]
        measured, best = [each for each in keys if each.value], arithmetic.furthest(keys, plan.sense)
        if len(measured) < min(2, len(items)):
            return Result.silent(question, "They give too few figures to put these in order.").after(listed)
        shown = [each for at, each in enumerate(keys) if at in best or (each.value and not ordered[at].row)]
        note = f"Of the {len(measured):,} that could be compared, out of {len(items):,} that were found."
        result = Result.reasoned(question, "; ".join(dict.fromkeys(ordered[at].text or "" for at in best)), shown, note)
        referent = ordered[best[0]].referent if len(best) == 1 else None
        unbeaten = 1 if listed.is_complete else len(measured) / (len(measured) + 1)  # by one more, who was not found
        return replace(result, confidence=min(each.confidence for each in shown) * unbeaten, referent=referent)

    def _key(self, plan: steps.Order, item: Result, bound: Bound) -> Result:
        """A row's item is measured by that row alone."""
        if plan.key is None:
            return item if item.value or not item.time else replace(item, value=date_in(item.time.start or ""))
        if item.row:
            key = Executor(self._lookups.of_row(item.row))._values([plan.key], bound)[0]
            named = (replace(s, question=s.question.replace(plan.slot.text, item.text or "")) for s in key.steps)
            return replace(key, steps=tuple(named))
        names = [name for _, name in self._bindings([item])]
        return self._values([plan.key], bound | {plan.slot: names})[0] if names else item.refused()

    def _values(self, plans: Sequence[Plan], bound: Bound) -> list[Result]:
        """For each plan its likeliest date or amount, as far as the first that has none."""
        found = []
        for plan in plans:
            results = self.run(plan, bound)
            found.append(next((each for each in results if each.value), results[0]))
            if not found[-1].value:
                return [*found[:-1], found[-1].refused()]
        return found


def _one_of(chained: Result, bridge: Result, rivals: Sequence[Result]) -> Result:
    """Where a description surely fits several, as "the director" may, the asker is as likely to mean any of them."""
    if not rivals:
        return chained
    share = bridge.confidence / sum(each.confidence for each in (bridge, *rivals))
    others = "; ".join(each.text or "" for each in rivals)
    note = f"{bridge.steps[-1].question} This is about {bridge.text}. There is also {others}."
    return replace(chained, confidence=chained.confidence * share, note=" ".join(filter(None, (note, chained.note))))


def _given(phrase: Phrase) -> Result:
    entities = tuple(known.entity for word in phrase if word.name for known in word.name.entities)
    return Result(spelt(phrase), 1.0, entities=entities, value=date_in(spelt(phrase)))


def _in(description: Phrase, bound: Bound) -> Phrase:
    return Question(*description).bound(bound).words if any(w.name in bound for w in description) else description


def _ranked(results: Sequence[Result]) -> list[Result]:
    """The answers among them, likeliest first, and none twice."""
    kept: list[Result] = []
    for each in sorted((each for each in results if each.text), key=lambda each: -each.confidence):
        kept += [] if any(map(each.agrees_with, kept)) else [each]
    return kept


def _refusal(results: Sequence[Result]) -> Result | None:
    at = next((at for at, each in enumerate(results) if each.text is None), None)
    return None if at is None else results[at].after(*results[:at])


def _each(question: Question, results: Sequence[Result]) -> Result:
    if form(question).is_polar:
        denied = [each for each in results if each.text == "no"][:1]
        refusal = None if denied else _refusal(results)
        return refusal or Result.reasoned(question, "no" if denied else "yes", denied or results)
    text = "; ".join(dict.fromkeys(each.text or "" for each in results))
    return _refusal(results) or replace(results[-1].after(*results[:-1]), text=text)


def _compared(plan: steps.Compare, question: Question, values: Sequence[Result]) -> Result:
    best = arithmetic.furthest(values, plan.sense)
    if len(best) > 1 or not arithmetic.are_alike(values):
        cause = "do not tell them apart" if arithmetic.are_alike(values) else "are in different units"
        return Result.silent(question, f"The figures that they give {cause}.").after(*values)
    text = plan.options[best[0]] if plan.options else "no" if best[0] else "yes"
    return arithmetic.with_even_chance(Result.reasoned(question, text, values), len(values))
