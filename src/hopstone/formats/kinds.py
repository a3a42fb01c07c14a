"""Which module reads a file: by the ending of its name or, failing that, by how it begins."""

import re
import zipfile
from pathlib import PurePath

import olefile

from hopstone.errors import InputError
from hopstone.formats.file import File

_ENDINGS = {
    "text": "txt text",
    "markdown": "md markdown",
    "html": "html htm xhtml",
    "pdf": "pdf",
    "ocr": "png jpg jpeg tif tiff",
    "docx": "docx docm",
    "doc": "doc",
    "rtf": "rtf",
    "odt": "odt fodt",
    "pptx": "pptx ppsx",
    "epub": "epub",
    "mail": "eml",
    "mbox": "mbox mbx",
    "outlook": "msg",
    "subtitles": "vtt srt",
    "gedcom": "ged gedcom",
    "hocr": "hocr",
    "alto": "alto",
    "rows": "csv tsv xlsx xlsm xls ods",
    "jsonl": "jsonl ndjson",
    "json": "json",
    "xml": "xml",
    "tei": "tei",
    "penman": "amr penman",
    "compressed": "gz bz2 tgz",
    "archives": "zip tar",
}
MODULES = {f".{ending}": module for module, endings in _ENDINGS.items() for ending in endings.split()}
_SAVE_AS = {".pages": ".docx", ".wpd": ".docx", ".pst": ".mbox", ".heic": ".jpg", ".numbers": ".xlsx"}
_SAVE_AS |= {".ppt": ".pptx", ".odp": ".pptx"}

OPENING = 1 << 16  # bytes
_MAGIC = {
    ".pdf": rb"%PDF-",
    ".gz": rb"\x1f\x8b",
    ".bz2": rb"BZh\d(?:1AY|\x17rE)",
    ".zip": rb"PK\x03\x04",
    ".ole": rb"\xd0\xcf\x11\xe0",
    ".tar": rb"(?s).{257}ustar[\0 ]",
    ".png": rb"\x89PNG|\xff\xd8\xff|II\*\x00|MM\x00\*",
}
_OPENINGS = {
    ".mbox": r"From(?: *| - *| \S+@\S+ *| \S+ .{0,99}\d:\d\d.{0,30})\n[\w-]+:",
    ".rtf": r"\{\\rtf",
    ".vtt": r"WEBVTT\b",
    ".srt": r"\d+ *\n\d+:\d\d:\d\d[,.]\d+ *-->",
    ".ged": r"0 +HEAD\b",
    ".eml": r"(?i)(?=(?:[\w-]+:.*\n|[ \t].*\n)*?from:.*@)[\w-]+:",
    ".html": r"(?i)(?:<\?xml.*?>\s*)?<(?:!doctype html|html|head|body|h1|p|div)[\s>]",
    ".xml": r"<\?xml|<(?:mediawiki|TEI|teiCorpus|alto|PcGts)[\s.>]",
    ".amr": r"(?:#.*\n)*# ::snt ",
    ".jsonl": r'\{ *".*\} *\n\s*\{',
    ".json": r'\{\s*"|\[\s*[{"]',
    ".csv": r'(?i)(?=.*\b(?:id|text|title|name)\b)(?:"?+[\w ]{0,30}+"?+[,;\t](?! ))+"?[\w ]{1,30}"?\n',
}
_ROOT = re.compile(r"(?s)(?:\s|<\?.*?\?>|<!--.*?-->|<!\w[^\[>]*+(?:\[.*?\]\s*)?>)*+<(?:[\w.-]+:)?([\w.-]+)")
_ROOTS = {"mediawiki": "mediawiki", "alto": "alto", "pcgts": "pagexml", "html": "html"}
_ROOTS |= dict.fromkeys(("tei", "tei.2", "teicorpus", "div0", "div1"), "tei")
_OFFICE_XML = re.compile(r'<\?mso-application progid="(Word|Excel|PowerPoint)')
_HOCR = re.compile(r"""<\w[^<>]*\bclass=["']?ocr_page\b""")
_PACKAGES = {"word/document.xml": ".docx", "xl/workbook.xml": ".xlsx", "META-INF/container.xml": ".epub"}
_PACKAGES |= {"ppt/presentation.xml": ".pptx", "content.xml": ".odt"}
_STREAMS = {"WordDocument": ".doc", "Workbook": ".xls", "Book": ".xls", "__properties_version1.0": ".msg"}
_STREAMS |= {"PowerPoint Document": ".ppt", "EncryptedPackage": ".docx"}
_OPEN_DOCUMENT = {b"spreadsheet": ".ods", b"presentation": ".odp"}
_WORD_PROCESSORS = (".doc", ".docx", ".rtf", ".odt", ".html", ".eml")


def ending(filename: str) -> str:
    """What a name says of its kind, which may be nothing.

    >>> ending("A.PDF"), ending("Inbox"), ending("enwiki.xml-p1p41242"), ending("Letter of 3.5.1901")
    ('.pdf', '', '', '')
    """
    suffix = PurePath(filename).suffix.lower()
    return suffix if re.fullmatch(r"\.(?!\d+$)[a-z0-9]{1,10}", suffix) else ""


def is_known(filename: str) -> bool:
    if (suffix := ending(filename)) in (".gz", ".bz2"):
        inner = PurePath(filename).stem
        return not ending(inner) or is_known(inner)
    return suffix in MODULES


def is_hidden(member: str) -> bool:
    """Whether a member of an archive is a hidden file, a lock file or a Mac's resource fork."""
    return any(part.startswith((".", "~$", "__MACOSX")) for part in member.split("/") if part not in (".", ".."))


def module(file: File) -> str:
    suffix = ending(file.filename) or _sniff(file)
    if suffix in _SAVE_AS:
        raise InputError(f"{file.label} is not a kind of file that Hopstone reads. Save it as {_SAVE_AS[suffix]}.")
    if suffix not in MODULES:
        kinds = ", ".join(f".{endings.split()[0]}" for endings in _ENDINGS.values())
        raise InputError(f"{file.label} is not a kind of file that Hopstone reads ({kinds}). Save it as one of those.")
    return _by_content(MODULES[suffix], file)


def _by_content(module: str, file: File) -> str:
    """Some endings serve several formats."""
    if module in ("doc", "docx", "rtf") and file.head(1):  # Word opens any of these under any of their names
        found = _sniff(file)
        return (
            MODULES[found] if found in _WORD_PROCESSORS or (module == "doc" and found in (".txt", ".xml")) else module
        )
    if module not in ("jsonl", "xml", "html"):
        return module
    opening = _opening(file.head(OPENING))
    if module == "jsonl":
        return "json" if re.match(r"\[\s*\{", opening) else module
    if program := _OFFICE_XML.search(opening[:500]):
        raise InputError(f"{file.label} is {program[1]}'s own XML. Open it there, and save it in the usual format.")
    if module != "html" and (root := _ROOT.match(opening)):
        module = (
            "odt" if "opendocument.text" in opening and root[1] == "document" else _ROOTS.get(root[1].lower(), module)
        )
    return "hocr" if module == "html" and _HOCR.search(opening) else module


def _sniff(file: File) -> str:
    if (suffix := by_opening(file.head(OPENING))) == ".zip":
        with file.on_disk() as path, zipfile.ZipFile(path) as archive:
            suffix = next((kind for part, kind in _PACKAGES.items() if part in archive.namelist()), suffix)
            if "mimetype" in archive.namelist():
                with archive.open("mimetype") as stated:
                    suffix = _OPEN_DOCUMENT.get(stated.read(100).rpartition(b".")[2].strip(), suffix)
    elif suffix == ".ole":
        with file.on_disk() as path, olefile.OleFileIO(str(path)) as container:
            suffix = next((kind for stream, kind in _STREAMS.items() if container.exists(stream)), suffix)
    file.stream.seek(0)
    return suffix


def by_opening(head: bytes) -> str:
    r"""
    >>> by_opening(b"%PDF-1.4"), by_opening(b"id;text\n1;Yes."), by_opening(b"From: the Vicar\n\nMadam,")
    ('.pdf', '.csv', '.txt')
    """
    opening = _opening(head)
    binary = (suffix for suffix, magic in _MAGIC.items() if re.match(magic, head))
    textual = (suffix for suffix, pattern in _OPENINGS.items() if re.match(pattern, opening))
    return next(binary, None) or next(textual, ".txt")


def _opening(head: bytes) -> str:
    """Enough of a decoding to see the ASCII in any encoding."""
    opening = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").decode("latin-1")
    return re.sub(r"\r\n?", "\n", opening)
