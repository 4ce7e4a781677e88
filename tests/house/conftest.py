import gc

import pytest


@pytest.fixture(autouse=True)
def seldom_collect():
    """Hundreds of rulesets are loaded here, and the collector would spend a third of the time on them."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    yield
    gc.set_threshold(*usual)
