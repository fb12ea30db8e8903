import json

from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_baseline.agents import jsonc

words = st.text('a"\\/*,]} é', max_size=4)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 9) | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=6,
)
gaps = st.sampled_from(["", " ", "\n  ", ' // note, "}\n', "/* note ] */"])


@st.composite
def documents(draw):
    """An object, and one way in which a person could have written it."""

    def written(value):
        if not isinstance(value, list | dict):
            return json.dumps(value)
        keys = [json.dumps(key) + draw(gaps) + ":" for key in value] if isinstance(value, dict) else [""] * len(value)
        items = value.values() if isinstance(value, dict) else value
        members = [draw(gaps) + key + written(item) + draw(gaps) for key, item in zip(keys, items, strict=True)]
        inside = ",".join(members) + "," * (bool(members) and draw(st.booleans())) + draw(gaps)
        return f"{{{inside}}}" if isinstance(value, dict) else f"[{inside}]"

    value = draw(st.dictionaries(words, values, max_size=3))
    return value, draw(gaps) + written(value) + draw(gaps)


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(documents(), values)
def test_an_edit_changes_one_member_and_keeps_every_comment(document, added):
    value, text = document
    assert jsonc.read(text) == value
    edited = jsonc.put(text, ("new", "list", 0), added)
    assert jsonc.read(edited) == value | {"new": {"list": [added]}}
    assert "".join(jsonc.drop(edited, ("new",)).split()) == "".join(text.split())
    for key in value:
        assert jsonc.read(jsonc.put(text, (key,), added)) == value | {key: added}
        assert jsonc.read(jsonc.drop(text, (key,))) == {other: value[other] for other in value if other != key}
