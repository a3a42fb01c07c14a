"""Wikitext as the prose and tables that it shows. Templates are dropped, but for those that stand for words."""

import dataclasses
import re
from html import escape

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from hopstone.english.dates import month_name
from hopstone.formats import limits, package
from hopstone.formats.html import from_html, wiki_link
from hopstone.formats.markup.numbering import Count, Level
from hopstone.formats.text import tidied
from hopstone.records import Document

_APPARATUS = frozenset(
    "bibliography,citations,external links,footnotes,further reading,notes,references,see also,sources".split(",")
)
_UNSEEN = frozenset("ref references gallery imagemap timeline math score graph includeonly templatedata".split())
_KEPT = frozenset("table tr td th caption blockquote p div s strike del sup".split())
_ELSEWHERE = re.compile(r"(?i:file|image|category|media) *:|[a-z]{2,3}(?:-[a-z]+)*:|simple:")
_FOOTNOTE = re.compile(r"<ref\b[^<>]*/>|<ref\b[^<>]*>(?:(?!<ref\b).)*?</ref>", re.DOTALL | re.IGNORECASE)
_SIGNS = {"ndash": "–", "mdash": "—", "snd": " – ", "spaced ndash": " – ", "nbsp": " ", "'": "'", "'s": "'s"}
_WRAPPERS = frozenset("nowrap nobr small big lang transl sortname sort nihongo quote blockquote ill flag abbr".split())
_DEEPEST_TEMPLATE = 20  # not far past which the parser leaves markup as text
_UNPARSED = re.compile(r"</?(?:blockquote|center|div|font|small|span)\b[^<>]*>")
_BOLD = re.compile(r"'''(?:'')?([^'\[\]{}|\n](?:[^'\[\]{}|\n]|'(?!'))*)'''")


def document(id: str, title: str, source: str, label: str) -> Document:
    """The name in bold with which an article opens links to the article itself."""
    source = _numbered(_FOOTNOTE.sub("", tidied(source)))
    code = mwparserfromhell.parse(_shallow(source, label), skip_style_tags=True)
    body, is_apparatus, is_named = [], False, False
    for node in code.nodes:
        if isinstance(node, nodes.Heading) and node.level <= 2:
            is_apparatus, is_named = node.title.strip_code().strip().lower() in _APPARATUS, True
        if not is_named and isinstance(node, nodes.Text) and (bold := _BOLD.search(node.value)):
            before, after = node.value[: bold.start()], node.value[bold.end() :]
            body.append(_text(before) + wiki_link(title, _text(bold[1])) + _text(after))
            is_named = True
        elif not is_apparatus:
            body.append(_node(node))
    return dataclasses.replace(from_html(_paragraphs("".join(body)), id, label), title=title)


def canonical(title: str) -> str:
    """
    >>> canonical(" king's_Lynn")
    "King's Lynn"
    """
    title = tidied(" ".join(title.replace("_", " ").split())).lstrip(":")
    return title[:1].upper() + title[1:]


def _shallow(source: str, label: str) -> str:
    """Without the innermost templates of a family tree or a cladogram, which is dropped in any case."""
    kept, depth = [], 0
    for piece in re.split(r"(\{\{|\}\})", source):
        depth += piece == "{{"
        if depth > limits.DEPTH:
            raise package.too_deep(label.rstrip(","))
        kept.append(piece if depth <= _DEEPEST_TEMPLATE else "")
        depth -= piece == "}}" and depth > 0
    return "".join(kept)


def _numbered(source: str) -> str:
    r"""
    >>> _numbered("# Dues\n## Boys\n# Dogs\n\n#Fines")
    '*1. Dues\n*1. Boys\n*2. Dogs\n\n*1. Fines'
    """
    lines, count = [], Count()
    for line in source.split("\n"):
        if item := re.match(r"(#+)(?![#*:;]) *", line):
            depth = len(item[1])
            line = f"*{count.next({depth: Level(f'%{depth}.')}, depth)} {line[item.end() :]}"
        elif not line.startswith("#"):
            count = Count()
        lines.append(line)
    return "\n".join(lines)


def _paragraphs(body: str) -> str:
    body = re.sub(r"\([\s,;]+", "(", body)  # what dropped templates leave behind
    body = re.sub(r" ?\(\)", "", body)
    body = re.sub(r"(<li>[^\n]*)\n", r"\1\n\n", body)
    return re.sub(r"\n[ \t]*\n\s*|<li>", "<p>", body)


def _html(code: Wikicode | None) -> str:
    return "".join(map(_node, code.nodes)) if code else ""


def _node(node: nodes.Node) -> str:
    match node:
        case nodes.Text():
            return _text(node.value)
        case nodes.HTMLEntity():
            return escape(node.normalize())
        case nodes.Heading():
            return f"<h2>{_html(node.title)}</h2>"
        case nodes.Wikilink():
            return _link(node)
        case nodes.ExternalLink():
            return _html(node.title if node.brackets else node.url)
        case nodes.Template():
            return _template(node)
        case nodes.Tag():
            return _tag(node)
    return ""


def _text(text: str) -> str:
    return escape(re.sub(r"'{2,}|__[A-Z]+__", "", _UNPARSED.sub("", text)), quote=False)


def _link(link: nodes.Wikilink) -> str:
    target = link.title.strip_code().strip()
    if _ELSEWHERE.match(target):
        return ""
    shown = _html(link.text) or _text(target.lstrip(":"))
    return shown if "#" in target or re.match(r":|[a-z]+:", target) else wiki_link(canonical(target), shown)


def _tag(tag: nodes.Tag) -> str:
    name = str(tag.tag).strip().lower()
    if name in _UNSEEN:
        return ""
    if name in ("li", "dt", "dd", "hr"):
        return f"<li>{_html(tag.contents)}"
    inside = _html(tag.contents)
    if name in ("td", "th"):
        if str(tag).startswith("|+"):
            return f"<caption>{inside.removeprefix('+')}</caption>"
        inside = " ".join(inside.replace("<li>", " ").split())
    spans = (f' {span}="{escape(str(tag.get(span).value))}"' for span in ("colspan", "rowspan") if tag.has(span))
    return f"<{name}{''.join(spans)}>{inside}</{name}>" if name in _KEPT else " " if name == "br" else inside


def _template(template: nodes.Template) -> str:
    name = " ".join(template.name.strip_code().lower().replace("_", " ").split())
    values = [_html(each.value).strip() for each in template.params if not each.showkey or str(each.name) == "1"]
    if not values:
        return _SIGNS.get(name, "")
    if re.fullmatch(r"(?:birth|death|start|end)[ -]date(?: and age)?|dts", name):
        return _date(values)
    if name in ("convert", "cvt"):
        return " ".join(values[: 4 if values[1:] and values[1] in ("to", "and", "-", "–", "by", "x") else 2])
    if name in ("circa", "c.", "as of"):
        return f"{'As of' if name == 'as of' else 'c.'} {values[0]}"
    if name in ("strike", "strikethrough", "sup"):
        return f"<sup>{values[0]}</sup>" if name == "sup" else f"<s>{values[0]}</s>"
    if name == "sortname":
        return " ".join(values[:2])
    if name in _WRAPPERS or name.startswith("lang-"):
        return values[-1] if name in ("lang", "transl", "sort") else values[0]
    return _SIGNS.get(name, "")


def _date(values: list[str]) -> str:
    """
    >>> _date(["1850", "05", "03"]), _date(["1850"])
    ('3 May 1850', '1850')
    """
    year, month, day = [*values, "", ""][:3]
    return " ".join(filter(None, (day.lstrip("0"), month_name(month), year)))
