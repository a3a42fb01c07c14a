"""What records are shown by. The templates are loaded only when one is."""

from hopstone.records import Dossier


class Renderer:
    def fragment(self, result: object) -> str | None:
        from hopstone.api.pages import html

        return html.fragment(result)

    def html(self, result: object, title: str | None) -> str:
        from hopstone.api.pages import html

        return html.page(result, title)

    def markdown(self, result: object, title: str | None) -> str:
        from hopstone.api.pages import markdown

        return markdown.page(result, title)

    def docx(self, dossier: Dossier) -> bytes:
        from hopstone.api.pages import docx

        return docx.package(dossier)

    def gedcom(self, dossier: Dossier) -> str:
        from hopstone.export.gedcom import gedcom

        return gedcom(dossier)
