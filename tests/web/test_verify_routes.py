import json

CLAIM = "Ada Vane studied with Piet Oost."


def test_a_text_is_checked_in_every_format(api):
    body = {"text": f"{CLAIM} She kept <b>camels</b>."}
    checked = api.post("/api/verify", json=body).json()
    assert [finding["verdict"] for finding in checked["findings"]] == ["supported", "unsupported"]
    lines = api.post("/api/verify", json=body, params={"format": "ndjson"}).text.splitlines()
    assert list(map(json.loads, lines)) == [body, *checked["findings"]]
    for format, escaped in (("html", "&lt;b&gt;camels"), ("markdown", r"\<b\>camels")):
        page = api.post("/api/verify/page", json=checked, params={"format": format}).text
        assert escaped in page and "<b>camels" not in page
        assert api.post("/api/verify", json=body, params={"format": format}).text == page


def test_a_file_is_checked_and_not_added(api):
    before = api.get("/api/status").json()["documents"]
    checked = api.post("/api/verify/file", content=f"<p>{CLAIM}</p>", params={"name": "draft.html"}).json()
    assert (checked["text"].strip(), checked["findings"][0]["verdict"]) == (CLAIM, "supported")
    assert api.get("/api/status").json()["documents"] == before


def test_bad_input_is_an_error_before_any_reply_begins(api):
    replies = [
        api.post("/api/verify", json={"text": " "}, params={"format": "ndjson"}),
        api.post("/api/verify", json={"text": CLAIM}, params={"format": "ndjson", "within": "nowhere"}),
        api.post("/api/verify/file", content=b"PK\x03\x04 torn", params={"name": "draft.docx"}),
        api.post("/api/verify", json={"text": CLAIM, "within": ["nowhere"]}),
    ]
    assert [reply.status_code for reply in replies] == [400, 404, 400, 400]
    assert "draft.docx" in replies[2].json()["message"]
