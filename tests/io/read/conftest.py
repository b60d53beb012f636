import pytest

from tests.io.read.helpers import writer


@pytest.fixture
def write(tmp_path):
    """write(name, text or bytes) gives the path of a new file."""
    return writer(tmp_path)
