"""A citation in the words of a footnote: from the item to where it is kept, as historians cite manuscripts."""

from hopstone.english.dates import in_words
from hopstone.records.citations import Citation


def footnote(cited: Citation) -> str:
    """The file's name stands in where there is no shelf mark, nor a title with an author or a date.

    A row's title is only whom it is about.

    >>> footnote(Citation("box/4.pdf", None, "Jonas Pell", "Silas Crewe", "1864-05-05", "Dunmore", "MS 12/4", page=2))
    'Jonas Pell to Silas Crewe, Dunmore, 5 May 1864, p. 2, MS 12/4'
    >>> footnote(Citation("minutes.txt", date="1902"))
    '1902, minutes.txt'
    >>> footnote(Citation("burials.csv#6", "Ada Vane"))
    'Ada Vane, burials.csv#6'
    """
    date, page = cited.date and in_words(cited.date), cited.page and f"p. {cited.page}"
    file = None if cited.shelf_mark else cited.document
    if cited.recipient:
        volume = f"in {cited.title}" if cited.title and cited.recipient not in cited.title else file
        parts = [f"{cited.author or 'Letter'} to {cited.recipient}", cited.place, date, volume]
    else:
        is_findable = cited.title and (cited.author or date) and "#" not in cited.document
        parts = [cited.author, cited.title, cited.place, date, None if is_findable else file]
    return ", ".join(part for part in (*parts, page, cited.shelf_mark) if part)
