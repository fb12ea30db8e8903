import pytest
from gaming.editing import Edited


@pytest.fixture
def library(gated):
    return Edited(gated.root)
