def test_a_conflict_is_listed_and_settled(collect, serve):
    client = serve(collect("Ivy Lamb was born in 1840.", "Ivy Lamb was born in 1841.").path)
    [conflict] = client.get("/api/conflicts", params={"entity": "Ivy Lamb"}).json()["items"]
    fact, quote = conflict["facts"][0], conflict["facts"][0]["evidence"][0]
    said = {"head": fact["head"]["id"], "label": fact["label"], "tail": fact["tail"]["id"]}
    said |= {name: quote[name] for name in ("document", "start", "end")}
    assert client.post("/api/facts/reject", json=said | {"start": 100, "end": 200}).status_code == 400
    for route, left in (("facts/confirm", 1), ("facts/reject", 0), ("facts", 1)):
        assert client.post(f"/api/{route}", json=said).json()["names"] == ["Ivy Lamb", "date of birth", "1840"]
        assert client.get("/api/review", params={"kind": "conflict"}).json()["total"] == left
    assert client.delete("/api/decisions/3").json()["kind"] == "fact addition"
    assert client.get("/api/conflicts").json()["total"] == 0
