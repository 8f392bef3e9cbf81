import pytest

from webgenre.basex import Connection, Server


@pytest.fixture(scope="session")
def running():
    with Server(brief=True) as server:
        yield server


@pytest.fixture
def reader(running):
    with Connection(running.access, timeout=60) as connection:
        yield connection


@pytest.fixture
def writer(running):
    with Connection(running.access, writer=True, timeout=60) as connection:
        yield connection
