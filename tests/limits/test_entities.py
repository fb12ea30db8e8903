"""XML entities are never expanded, and nothing that a document names is opened."""

import pytest
from limits import samples

from pytest_baseline.model.errors import GateError

XML = {kind: (read, text) for kind, (read, text) in samples.ALL.items() if text.startswith("<")}
each_xml = pytest.mark.parametrize(("read", "text"), XML.values(), ids=XML)


def declaring(doctype, text):
    return f"{doctype}\n{text.partition('?>')[2] or text}"


@each_xml
def test_entities_are_refused(read, text, save, tmp_path):
    (other := tmp_path / "other.txt").write_text("private")
    root = next(word for word in text.split("<") if word[:1].isalpha()).replace(">", " ").split()[0]
    nested = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    for before, entities in (
        ("", '<!ENTITY e9 "private">'),
        ("", f'<!ENTITY e0 "private">{nested}'),
        ("", f'<!ENTITY e9 SYSTEM "{other.as_uri()}">'),
        (f"<?note <{root} ?>", '<!ENTITY e9 "private">'),
        ("", f'<!NOTATION n SYSTEM "<{root} "><!ENTITY e9 "private">'),
    ):
        using = text.replace("größe", "&e9;")
        with pytest.raises(GateError, match=r"(?i)entit|DOCTYPE") as refusal:
            read(save(declaring(f"{before}<!DOCTYPE a [{entities}]>", using)))
        assert "private" not in str(refusal.value).replace(str(tmp_path), "")


@pytest.mark.parametrize("kind", [kind for kind in XML if kind != "baseline"])
def test_a_report_is_read_without_the_dtd_that_it_names(kind, save, tmp_path):
    read, text = XML[kind]
    (dtd := tmp_path / "broken.dtd").write_text("<!not a DTD")
    assert read(save(declaring(f'<!DOCTYPE a SYSTEM "{dtd.as_uri()}">', text))) == read(save(text))
