"""A result as a file for the browser to save."""

import re
from urllib.parse import quote

from fastapi import Response

from hopstone.api.pages.kept import Kind


def attachment(content: bytes, title: str, kind: Kind) -> Response:
    name = quote("-".join(re.findall(r"\w+", title))[:60] or "hopstone") + kind.ending
    disposition = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(content, media_type=kind.media_type, headers=disposition)
