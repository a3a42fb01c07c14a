"""How records show themselves in a notebook, and as pages to keep."""


class Shown:
    """Jupyter and its kin display this as HTML."""

    def _repr_html_(self) -> str | None:
        from hopstone.api.pages import html

        return html.fragment(self)


class Citable(Shown):
    """A result that can be handed to someone else, with its evidence."""

    def to_html(self, title: str | None = None) -> str:
        """One page, which has no script and needs no other file. For an answer, give its question as the `title`."""
        from hopstone.api.pages import html

        return html.page(self, title)

    def to_markdown(self, title: str | None = None) -> str:
        """The result and its quotes, each with its document, page and offsets."""
        from hopstone.api.pages import markdown

        return markdown.page(self, title)
