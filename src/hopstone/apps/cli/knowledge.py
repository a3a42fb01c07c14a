"""The commands for AMR, RDF and the knowledge base."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from hopstone.amr import codec
from hopstone.api import text
from hopstone.api.collection import Collection
from hopstone.apps.cli.common import (
    DEFAULT_STORE,
    JsonOption,
    ParserOption,
    StoreOption,
    complain,
    count,
    print_json,
    print_table,
    progress_bar,
    say,
)
from hopstone.apps.cli.scope_options import StatusOption
from hopstone.errors import InputError
from hopstone.records.assertions import chosen
from hopstone.system.controls import plain, require_utf8, shown

if TYPE_CHECKING:
    from hopstone.rdf import Result

kb = typer.Typer(help="Load a knowledge base, to link entities to Wikipedia and Wikidata.", no_args_is_help=True)


def parse(
    sentences: Annotated[str, typer.Argument(metavar="TEXT", help="One sentence or more; - reads standard input.")],
    parser: ParserOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print the AMR graph of a text."""
    graph = text.parse(_read("-") if sentences == "-" else sentences, parser=parser)
    if as_json:
        print_json({"penman": codec.encode(graph), "top": graph.top, "triples": graph.triples})
    else:
        print(shown(codec.encode(graph)))


def verbalize(
    graphs: Annotated[str, typer.Argument(metavar="PENMAN", help="Graphs, a file of them, or - for standard input.")],
    as_json: JsonOption = False,
) -> None:
    """Turn AMR graphs into sentences."""
    content, source = (graphs, None) if "(" in graphs and not _is_file(graphs) else (_read(graphs), graphs)
    require_utf8(content)
    sentences = [text.verbalize(graph) for graph in codec.iterdecode(content, source)]
    if as_json:
        print_json(sentences)
    else:
        print(*map(plain, sentences), sep="\n")


def sparql(
    query: Annotated[str, typer.Argument(help="A query, a file that holds one, or - for standard input.")],
    format: Annotated[
        Literal["table", "csv", "json", "turtle"], typer.Option(help="Turtle is for CONSTRUCT.")
    ] = "table",
    timeout: Annotated[float | None, typer.Option(metavar="SECONDS", help="Stop the query after this long.")] = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Run a SPARQL 1.1 query over every sentence's graph."""
    is_query = (" " in query or "{" in query) and not _is_file(query)
    with Collection(store, create=False) as collection, progress_bar("Making RDF") as progress:
        result = collection.sparql(query if is_query else _read(query), timeout=timeout, progress=progress)
    if as_json or format == "json":
        print(result.to_json())
    elif format == "table":
        _show_result(result)
    else:
        sys.stdout.buffer.write((result.to_csv() if format == "csv" else result.to_turtle()).encode())
    if result.note:
        complain(result.note)


def export(
    file: Annotated[
        Path | None, typer.Argument(help="Where to write (for neo4j, a folder); by default, standard output.")
    ] = None,
    format: Annotated[
        Literal["csv", "jsonl", "graphml", "neo4j", "nquads", "trig", "turtle", "penman"] | None,
        typer.Option(help="By default it goes by the file's ending, or is nquads.", case_sensitive=False),
    ] = None,
    table: Annotated[
        Literal["entities", "facts"] | None,
        typer.Option(help='For csv and jsonl. CSV is otherwise the facts, unless "entities" is in the name.'),
    ] = None,
    status: StatusOption = "asserted",
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Write entities and facts as CSV, JSON Lines, GraphML or for Neo4j, or the whole graph as RDF or PENMAN."""
    from hopstone.export.formats import ENDINGS

    if file and not format and file.suffix.lower() not in ENDINGS:
        raise typer.BadParameter(f"{file} does not end in {', '.join(ENDINGS)}. Rename it, or give --format.")
    with Collection(store, create=False) as collection, progress_bar("Exporting") as progress:
        collection.export(file or sys.stdout.buffer, format, table=table, status=chosen(status), progress=progress)


@kb.command("add")
def kb_add(
    file: Annotated[Path, typer.Argument(readable=False, help="A Wikidata JSON dump or extract, or JSON Lines.")],
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Add a file's entries to the knowledge base, and link the entities again."""
    if not file.exists():
        raise InputError.missing(str(file))
    with Collection(store) as collection, progress_bar("Loading") as progress:
        entries = collection.add_knowledge_base(file, progress=progress)
    if as_json:
        print_json({"entries": entries})
    else:
        say(f"Loaded {count(entries, 'entry', 'entries')}.")


@kb.command("fetch")
def kb_fetch(
    contact: Annotated[
        str | None, typer.Option(envvar="HOPSTONE_CONTACT", help="Your e-mail or web address, for the user agent.")
    ] = None,
    endpoint: Annotated[str | None, typer.Option(metavar="URL", help="The api.php of another Wikibase.")] = None,
    refresh: Annotated[bool, typer.Option("--refresh", help="Ask again for what was fetched before.")] = False,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Send the entities' names, and no other text, to Wikidata, and link the entities to what it knows."""
    with Collection(store, create=False) as collection, progress_bar("Fetching") as progress:
        if not contact and not endpoint:
            complain("Wikimedia slows clients that give no contact. Give your e-mail address with --contact.")
        entries = collection.fetch_knowledge_base(
            endpoint=endpoint, contact=contact, refresh=refresh, progress=progress
        )
    if as_json:
        print_json({"entries": entries})
    else:
        say(f"Fetched {count(entries, 'entry', 'entries')}.")


def _show_result(result: "Result") -> None:
    if result.form == "ask":
        print("yes" if result else "no")
        return
    print_table(result.variables, (["" if cell is None else str(cell) for cell in row.values()] for row in result))
    say((count(len(result), "row"), "dim"))


def _is_file(argument: str) -> bool:
    try:
        return Path(argument).is_file()
    except OSError:  # too long for a file's name
        return False


def _read(argument: str) -> str:
    from hopstone.formats.text import decoded, load

    try:
        return decoded(sys.stdin.buffer.read(), "Standard input") if argument == "-" else load(Path(argument))
    except OSError as error:
        raise InputError.unreadable(argument, error) from error
