"""Reviewing and correcting identity over HTTP."""


def test_a_suggestion_can_be_settled_and_a_mention_reassigned(collect, serve):
    notes = collect("We met Mary Tarbuck.", "We met Polly Tarbuck.", "Ada Vane founded the Heron Press.")
    api = serve(notes.path)
    [found] = api.get("/api/review").json()["items"]
    ids = {"entity": found["entity"]["id"], "other": found["other"]["id"]}
    assert (found["kind"], sorted(ids.values())) == ("likely", ["mary-tarbuck", "polly-tarbuck"])
    assert api.post("/api/distinguish", json=ids).json()["kind"] == "distinction"
    assert api.get("/api/review").json()["total"] == 0
    assert api.post("/api/confirm", json={"entity": "Mary Tarbuck"}).json()["id"] == "mary-tarbuck"

    mention = {"document": "c", "start": 0, "end": 8, "entity": "polly-tarbuck"}
    assert api.post("/api/reassign", json=mention).json()["name"] == "Polly Tarbuck"
    assert api.get("/api/mentions", params={"entity": "polly-tarbuck"}).json()["total"] == 2
    assert api.post("/api/reassign", json=mention | {"end": 900}).status_code == 400
    assert api.delete("/api/decisions/3").json()["kind"] == "reassignment"
    assert api.get("/api/summary", params={"entity": "ada-vane"}).json()["documents"] == 1
