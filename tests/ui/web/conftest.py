import pytest
from serving import server_thread


@pytest.fixture
def host():
    with server_thread(lan=True) as client:
        yield client
