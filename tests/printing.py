"""PDFs and scans for the tests. They are set in Courier, so that each letter stands exactly where a test says."""

import io
import struct
import textwrap
import zlib

import pypdfium2

from hopstone import formats

FIRST = (
    "Ada Vane was born in Leeds in 1850, and learned her trade from an uncle who kept a shop by the river and who "
    "had engraved the plates for the county survey."
)
SECOND = (
    "She moved to Hull in 1871, where she lodged with Mrs. Orrell of Tanner Row and took whatever work the shipping "
    "companies would give to a woman."
)


def line(text, x=72, y=100, size=10, matrix="1 0 0 1"):
    escaped = text.replace("(", r"\(").replace(")", r"\)")
    return f"BT /F {size} Tf {matrix} {x} {842 - y} Tm ({escaped}) Tj ET\n"


def lines(texts, x=72, y=100, size=10):
    return [line(text, x, y + 1.2 * size * i, size) for i, text in enumerate(texts) if text]


def wrap(*paragraphs, width=70):
    return textwrap.wrap(paragraphs[0], width) + [
        each for p in paragraphs[1:] for each in ["", *textwrap.wrap(p, width)]
    ]


def pdf(pages, bookmark=None, trailer="", annotations=()):
    """A page is a picture, or a list of drawing commands that may open with one. The first page has the annotations."""
    objects = [b"", b"", b"<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>"]
    kids = []

    def stream(entries, data):
        objects.append(b"<<%b/Length %d>>\nstream\n%b\nendstream" % (entries, len(data), data))
        return len(objects)

    for page in pages:
        image = b""
        page = [page] if isinstance(page, tuple) else page
        if page and isinstance(page[0], tuple):
            (*size, pixels), *drawn = page
            kind = b"/Subtype/Image/Width %d/Height %d/ColorSpace/DeviceGray/BitsPerComponent 8" % tuple(size)
            image = b"/XObject<</I %d 0 R>>" % stream(kind, pixels)
            page = ["q 595 0 0 842 0 0 cm /I Do Q\n", *drawn]
        content = stream(b"", "".join(page).encode("cp1252"))
        resources = b"/Resources<</Font<</F 3 0 R>>%b>>" % image
        added = b"" if kids else f"/Annots[{''.join(annotations)}]".encode()
        objects.append(
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents %d 0 R%b>>" % (content, resources + added)
        )
        kids.append(f"{len(objects)} 0 R")
    objects.append(f"<</Title({bookmark})/Dest[{kids[0]}/Fit]>>".encode())
    outline = f"/Outlines<</First {len(objects)} 0 R>>" if bookmark else ""
    objects[0] = f"<</Type/Catalog/Pages 2 0 R{outline}>>".encode()
    objects[1] = f"<</Type/Pages/Count {len(kids)}/Kids[{' '.join(kids)}]>>".encode()
    data, table = bytearray(b"%PDF-1.4\n"), ""
    for number, body in enumerate(objects, 1):
        table += f"{len(data):010} 00000 n \n"
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    size = len(objects) + 1
    end = f"trailer<</Root 1 0 R/Size {size}{trailer}>>\nstartxref\n{len(data)}\n%%EOF"
    return bytes(data) + f"xref\n0 {size}\n0000000000 65535 f \n{table}{end}".encode()


def picture(page, rotation=0):
    bitmap = pypdfium2.PdfDocument(pdf([page]))[0].render(scale=2.5, rotation=rotation, grayscale=True)
    pixels = bytes(bitmap.buffer)
    rows = [pixels[at : at + bitmap.width] for at in range(0, len(pixels), bitmap.stride)]
    return bitmap.width, bitmap.height, b"".join(rows)


def png(width, height, pixels):
    rows = b"".join(b"\0" + pixels[at : at + width] for at in range(0, len(pixels), width))
    chunks = [b"IHDR" + struct.pack(">2I5B", width, height, 8, 0, 0, 0, 0), b"IDAT" + zlib.compress(rows), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


def stroke(x0, y0, x1, y1):
    return f"0.7 w {x0} {842 - y0} m {x1} {842 - y1} l S\n"


def square(x, y, side=10):
    """It stands on the baseline `y`."""
    return f"0.7 w {x} {841 - y} {side} {side} re S\n"


def annotation(kind, x0, y0, x1, y1, entries=""):
    return f"<</Type/Annot/Subtype/{kind}/Rect[{x0} {842 - y1} {x1} {842 - y0}]{entries}>>"


def read(content, name="a.pdf"):
    data = pdf(content) if isinstance(content, list) else content.encode() if isinstance(content, str) else content
    return list(formats.read_stream(io.BytesIO(data), name, suffix=name.rpartition(".")[2]))


def notes(document):
    """Each with the word that its mark followed."""
    return [(document.text[: note.at].split()[-1], document.text[note.start : note.end]) for note in document.notes]


def records(document):
    return [
        {
            cell.column: document.text[cell.start : cell.end]
            for cell in document.cells
            if row.start <= cell.start < row.end
        }
        for row in document.rows
    ]


def page_texts(document):
    ends = [*document.pages[1:], None]
    return [document.text[start:end].strip() for start, end in zip(document.pages, ends, strict=True)]
