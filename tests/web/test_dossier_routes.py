import pytest


@pytest.mark.parametrize(
    ("format", "ending", "opening"),
    [("html", "html", b"<!DOC"), ("docx", "docx", b"PK"), ("gedcom", "ged", b"0 HEAD"), ("ris", "ris", b"TY  - ")],
)
def test_a_dossier_downloads(api, format, ending, opening):
    reply = api.get("/api/dossier", params={"entity": "Ada Vane", "format": format})
    assert reply.content.startswith(opening) and reply.headers["content-disposition"].endswith(f"Ada-Vane.{ending}")


def test_the_dossier_and_the_overview_are_cited_json(api):
    assert api.get("/api/dossier", params={"entity": "Ada Vane"}).json()["life"][0]["quote"]["citation"]["note"]
    assert api.get("/api/overview").json()["people"][0]["entity"]["name"] == "Ada Vane"


def test_a_shelf_mark_reaches_the_bibliography(copy, serve):
    api, document = serve(copy), "aldermere/letter-1872.txt"
    assert api.post("/api/citation", json={"document": document, "shelf_mark": "MS 3"}).json()["note"].endswith("MS 3")
    [item] = api.post("/api/bibliography", json={"quotes": [{"document": document}]}).json()
    assert item["archive_location"] == "MS 3"
    assert api.post("/api/bibliography", json={"quotes": []}).json() == []
    assert api.get("/api/facsimile", params={"document": document, "start": 0, "end": 5}).status_code == 400
