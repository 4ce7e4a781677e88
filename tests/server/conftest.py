import pytest
from server.support import running


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A server whose bots never move."""
    with running(tmp_path_factory.mktemp("site")) as site:
        yield site
