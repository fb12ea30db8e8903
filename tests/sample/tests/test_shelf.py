from pathlib import Path


def test_titles_are_kept_once(shelf):
    shelf.add("Emma")
    assert shelf.titles == ["Ulysses", "Emma"]


def test_listing(shelf):
    assert shelf.listing() == (Path(__file__).parent / "golden/listing.txt").read_text()
