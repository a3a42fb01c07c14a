import pytest

from hopstone import english


def test_a_word_list_that_is_defined_twice_is_an_error(tmp_path, monkeypatch):
    for name in ("one", "other"):
        (tmp_path / f"{name}.toml").write_text('kinship = "wed"')
    monkeypatch.setattr(english, "files", lambda _: tmp_path)
    with pytest.raises(ValueError, match='"kinship" is in both o'):
        english._tables.__wrapped__()
