import pytest
from library.shelf import Shelf


@pytest.fixture
def shelf():
    shelf = Shelf()
    shelf.add("Ulysses")
    shelf.add("Emma")
    return shelf
