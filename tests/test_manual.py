"""The manual's examples print what it shows, and its links lead somewhere.

A `console` block is run, with `...` for any output. A `pycon` block is a doctest, in which `notes` is the demo archive.
A `sh` block may need a network or the reader's own files, so its commands are only parsed.
"""

import doctest
import re
import shlex
from pathlib import Path
from urllib.parse import unquote

import pytest
import typer
from markdown_it import MarkdownIt

import hopstone
from hopstone import __main__ as cli

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
MANUAL = sorted(DOCS.rglob("*.md"))
PAGES = [*ROOT.glob("*.md"), *MANUAL, *ROOT.glob("benchmarks/*.md"), *ROOT.glob("src/**/CARD.md")]
NAMED_PAGE = re.compile(r"\bdocs/[\w/-]+\.md(?:#[\w-]+)?")
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def read(page):
    return page.read_text(encoding="utf-8")


def tokens(page):
    return MarkdownIt().enable("table").parse(read(page))


def blocks(page, language):
    return [token.content for token in tokens(page) if token.type == "fence" and token.info == language]


def commands(group=None, prefix="hopstone"):
    for name, each in (group or typer.main.get_command(cli.app)).commands.items():
        yield from commands(each, f"{prefix} {name}") if hasattr(each, "commands") else [(f"{prefix} {name}", each)]


def test_the_tutorial(command):
    page = DOCS / "tutorial.md"
    Path("letters").mkdir()
    for name, text in zip(re.findall(r"^`(letters/.+)`:$", read(page), re.M), blocks(page, "text"), strict=True):
        Path(name).write_text(text, encoding="utf-8")
    steps = re.findall(r"^\$ hopstone (.+)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.M)
    assert len(steps) == read(page).count("\n$ ")
    wrong = []
    for line, shown in steps:
        status, out, err = command(*shlex.split(line))
        if status or not doctest.OutputChecker().check_output(shown, out, LOOSELY):
            wrong.append(f"$ hopstone {line}\n{out}{err}")
    assert not wrong, "".join(wrong)
    assert "MS 4/2" in read(Path("pell.ris"))


@pytest.mark.parametrize("page", [page for page in MANUAL if blocks(page, "pycon")], ids=lambda page: page.name)
def test_the_python_examples(page, aldermere, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"hopstone": hopstone, "notes": aldermere}
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), names, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=LOOSELY).run(examples).failed == 0


def test_the_commands_that_are_not_run_exist_with_their_options():
    known = dict(commands())
    lines = [line for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()]
    lines = [line for line in lines if line.startswith("hopstone ")]
    assert len(lines) > 20
    for line in lines:
        names = [name for name in known if f"{line} ".startswith(f"{name} ")]
        assert len(names) == 1, line
        flags = {word for word in shlex.split(line, comments=True) if word.startswith("--")}
        assert flags <= {flag for each in known[names[0]].params for flag in each.opts + each.secondary_opts}, line


def test_every_command_and_option_is_documented():
    manual = "".join(map(read, MANUAL))
    missing = []
    for name, each in commands():
        flags = (flag for parameter in each.params for flag in parameter.secondary_opts or parameter.opts)
        wanted = [name, *(flag for flag in flags if flag.startswith("--"))]
        missing += [(name, words) for words in wanted if not re.search(rf"{words}(?![\w-])", manual)]
    assert missing == []


def test_every_public_name_is_documented():
    documented = set(re.findall(r"\w+", read(DOCS / "api.md")))
    public = {*hopstone.__all__, *(name for name in dir(hopstone.Collection) if not name.startswith("_"))}
    fields = {field for name in hopstone.__all__ for field in getattr(getattr(hopstone, name), "__match_args__", ())}
    assert (public | fields) - documented == set()


def leads_somewhere(page, link):
    path, _, anchor = unquote(link).partition("#")
    target = page.parent / path if path else page
    if not (anchor and target.exists()):
        return target.exists()
    parsed = tokens(target)
    headings = [parsed[i + 1].content for i, token in enumerate(parsed) if token.type == "heading_open"]
    return anchor in {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_no_link_is_dead():
    links = [
        (page, child.attrs.get("href") or child.attrs["src"])
        for page in PAGES
        for token in tokens(page)
        for child in token.children or ()
        if child.type in ("link_open", "image")
    ]
    sources = [*PAGES, *ROOT.glob("src/**/*.py"), *ROOT.glob("benchmarks/*.py")]
    named = [(source, link) for source in sources for link in NAMED_PAGE.findall(read(source))]
    dead = [(page, link) for page, link in links if "://" not in link and not leads_somewhere(page, link)]
    dead += [(source, link) for source, link in named if not leads_somewhere(ROOT / "README.md", link)]
    assert len(links) > 100
    assert not dead, "\n".join(f"{page.relative_to(ROOT)}: {link}" for page, link in dead)
