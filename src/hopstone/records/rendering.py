"""How records show themselves in a notebook, and as files to keep. They only ask a renderer, which `hopstone` sets."""

from typing import Any, ClassVar, Protocol


class Renderer(Protocol):
    def fragment(self, result: object) -> str | None: ...
    def html(self, result: object, title: str | None) -> str: ...
    def markdown(self, result: object, title: str | None) -> str: ...
    def docx(self, dossier: Any) -> bytes: ...
    def gedcom(self, dossier: Any) -> str: ...


class Shown:
    """Jupyter and its kin display this as HTML."""

    _renderer: ClassVar[Renderer]

    def _repr_html_(self) -> str | None:
        return self._renderer.fragment(self)


class Citable(Shown):
    """A result that can be handed to someone else, with its evidence."""

    def to_html(self, title: str | None = None) -> str:
        """One page, which has no script and needs no other file. For an answer, give its question as the `title`."""
        return self._renderer.html(self, title)

    def to_markdown(self, title: str | None = None) -> str:
        """The result and its quotes, each with its citation."""
        return self._renderer.markdown(self, title)


def render_with(renderer: Renderer) -> None:
    Shown._renderer = renderer
