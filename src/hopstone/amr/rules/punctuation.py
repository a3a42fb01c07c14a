"""What brackets, quotation marks, hyphens and question marks say, read before they leave the tree."""

from collections.abc import Iterator, Sequence

from hopstone.amr.rules.words import CURRENCY_SIGNS, DASHES, KIN, OFFICES, PHRASES, QUOTES, SPEECH_VERBS, WH_WORDS
from hopstone.amr.tree import Node, fuse

_LIFE_EVENTS = {"born": "bear-02", "b.": "bear-02", "b": "bear-02", "died": "die-01", "d.": "die-01", "d": "die-01"}
_SHORTEST_LIFE = 15  # years; a shorter span after a name is more likely a term of office
_OPENERS = {phrase.partition("-")[0] for phrase in PHRASES}
_PREFIXES = ("co", "ex", "non", "re", "pre", "post", "anti", "vice", "self", "semi", "mid")


def find_phrases(words: Sequence[Node]) -> None:
    """Because of the rain, her son-in-law stayed: several words, one meaning."""
    texts = [word.text.lower() for word in words]
    for start, text in enumerate(texts):
        if text in _OPENERS:
            for run in (words[start : start + 3], words[start : start + 2]):
                phrase = "-".join(texts[start : start + len(run)])
                if phrase in PHRASES and _is_free(run) and _is_idiom(phrase, run):
                    _fuse_phrase(run, phrase)
        if texts[start + 1 : start + 2] == ["-"]:
            for run in (words[start : start + 5], words[start : start + 3]):
                compound = "".join(texts[start : start + len(run) - 1]) + run[-1].lemma
                is_word = (len(run) == 3 and text in _PREFIXES) or compound in KIN or compound in OFFICES
                if is_word and _is_free(run):
                    pos, tag = run[-1].pos, run[-1].tag
                    node = fuse(run)
                    node.lemma, node.pos, node.tag = compound, pos, tag


def _is_free(run: Sequence[Node]) -> bool:
    return all(word.attached and not word.concept for word in run)


def _is_idiom(phrase: str, run: Sequence[Node]) -> bool:
    """Not "a little prince", "at first sight", or "in order of age"."""
    if phrase == "up-to":
        return run[-1].dep == "quantmod"
    if PHRASES[phrase] == "ADV":
        return run[-1].head.pos not in ("NOUN", "PROPN") or run[-1].dep not in ("amod", "det", "compound", "predet")
    return PHRASES[phrase] != "PART" or run[-1].child("prep") is None


def _fuse_phrase(run: Sequence[Node], phrase: str) -> None:
    node = fuse(run)
    node.lemma, node.pos = phrase, PHRASES[phrase]
    node.tag = "RB" if node.pos == "ADV" else node.tag
    if node.pos in ("SCONJ", "PART") and (clause := node.child("acl", "advcl", "ccomp", "pcomp", "xcomp", "relcl")):
        node.promote(clause)
        clause.dep, clause.case = "advcl", phrase
    elif node.dep not in ("ROOT", "conj", "quantmod") and node.pos != "PRON":
        node.dep = {"ADP": "prep", "CCONJ": "cc", "ADV": "advmod"}.get(node.pos, "mark")


def find_brackets(words: Sequence[Node]) -> None:
    """Ada Vane (a printer) left. Brackets derail the parse, so their content is rehung on the word before."""
    opening = None
    for place, word in enumerate(words):
        if word.text in ("(", "[") and opening is None:
            opening = place
        elif opening is not None and word.text == (")" if words[opening].text == "(" else "]"):
            host = next((w for w in reversed(words[:opening]) if w.attached and w.pos not in ("PUNCT", "SPACE")), None)
            inside = [w for w in words[opening : place + 1] if w.attached]
            if host and inside:
                _rehang(inside, host)
                _life_span(inside, host)
            opening = None


def _rehang(inside: Sequence[Node], host: Node) -> None:
    members = set(inside)
    for node in inside:
        for child in node.children[:]:
            if child not in members and child.text:
                next(above for above in node.ancestors() if above not in members).adopt(child)
    for node in inside:
        if node.head not in members and node.head is not host:
            if node.dep in ("conj", "prep", "relcl", "advcl") and node.head.text:
                continue
            host.adopt(node, "acl" if node.pos == "VERB" else "appos")


def _life_span(inside: Sequence[Node], host: Node) -> None:
    """Ada Vane (12 March 1850, Leeds – 1920) and Tom Hale (born 1861)."""
    if not host.name or host.kind not in ("person", ""):
        return
    events: dict[str, list[Node]] = {}
    current, stated = "bear-02", False
    for node in inside:
        if node.concept == "date-interval" and _is_a_lifetime(node):
            events["bear-02"], events["die-01"] = ([end] for end in node.children if end.role in (":op1", ":op2"))
            current, stated = "die-01", True
        elif node.text.lower() in _LIFE_EVENTS or (node.text in DASHES and events):
            current, stated = _LIFE_EVENTS.get(node.text.lower(), "die-01"), True
        elif node.concept == "date-entity" or (node.name and (current in events or node.kind == "place")):
            events.setdefault(current, []).append(node)
    if stated and any(node.kind == "date" for nodes in events.values() for node in nodes):
        _write_life(events, inside, host)


def _is_a_lifetime(interval: Node) -> bool:
    years = [int(field.concept) for end in interval.children for field in end.children if field.role == ":year"]
    return len(years) == 2 and abs(years[1] - years[0]) >= _SHORTEST_LIFE


def _write_life(events: dict[str, list[Node]], inside: Sequence[Node], host: Node) -> None:
    """Besides the events only other names stay: the rest of such a bracket is pronunciation and labels."""
    host.kind = "person"
    for node in inside:
        if node.attached:
            host.adopt(node, "appos")
    for concept, nodes in events.items():
        event = holder = host.add(":ARG1-of", concept)
        event.start, event.end = nodes[0].start, nodes[-1].end
        for node in nodes:
            if node.name:
                node.kind, holder = "place", holder.adopt(node, "life", ":location")
            else:
                event.adopt(node, "life", ":time")
    for node in inside:
        if node.head is host and node.kind != "person":
            node.detach()


def find_utterances(words: Sequence[Node]) -> None:
    """ "Who is there?" she asked. Marks what is quoted, what is a question, and which word asks it."""
    for utterance, ending in _utterances(words):
        members = set(utterance)
        roots = [word for word in utterance if word.head not in members]
        for root in roots:
            if root.head.lemma in SPEECH_VERBS and ending != ";":
                root.mark("quoted")
        asking = next((word for word in utterance if _asks(word, utterance, ending)), None)
        if ending == ";":
            for root in roots:
                root.mark(";")
        if asking:
            asking.mark("asks")
        elif ending == "?":
            max(roots, key=lambda root: len(root.descendants())).mark("?")


def _utterances(words: Sequence[Node]) -> Iterator[tuple[list[Node], str]]:
    utterance: list[Node] = []
    for word in words:
        if word.text in QUOTES or word.text in ("?", "!", ":", ";"):
            if utterance:
                yield utterance, word.text
            utterance = []
        elif word.attached and word.pos not in ("PUNCT", "SPACE"):
            utterance.append(word)
    if utterance:
        yield utterance, ""


def _asks(word: Node, utterance: Sequence[Node], ending: str) -> bool:
    if word.lemma not in WH_WORDS or word.concept:
        return False
    before = utterance[: utterance.index(word)]
    is_fronted = all(other.pos in ("ADP", "CCONJ", "INTJ", "ADV") for other in before)
    clause = next((above for above in word.ancestors() if above.pos in ("VERB", "AUX")), word)
    if ending != "?":
        return is_fronted and ending != "!" and clause.is_root and clause is not word and word is utterance[0]
    if is_fronted:
        return (
            clause.dep != "advcl"
            or word.lemma != "when"
            or any(w.pos == "AUX" for w in utterance[len(before) + 1 :][:1])
        )
    return clause.dep not in ("relcl", "advcl", "acl", "pcomp") and (clause.dep != "ccomp" or word.dep == "det")


def punctuation(node: Node) -> None:
    """Whatever has no letter or digit leaves the tree, but for the signs of units."""
    if not node.concept and not node.text[:1].isalnum() and not any(map(str.isalnum, node.text)):
        if node.text == "&":
            node.lemma = "and"
        elif node.text not in CURRENCY_SIGNS:
            node.drop()


def fragments(top: Node) -> None:
    """Gather the pieces of a broken parse under the largest of them."""
    if len(top.children) < 2:
        return
    main = max(top.children, key=lambda root: (root.pos in ("VERB", "AUX"), len(root.descendants())))
    for root in sorted(top.children, key=lambda root: root.start):
        if root is not main:
            is_nominal = root.pos in ("NOUN", "PROPN", "PRON")
            if is_nominal and root.start < main.start and main.pos in ("VERB", "AUX") and not main.subject:
                main.adopt(root, "nsubjpass" if main.child("auxpass") else "nsubj")
            else:
                main.adopt(root, "conj" if root.subject else "dep" if root.dep == "ROOT" else root.dep)
    main.dep = "ROOT"
