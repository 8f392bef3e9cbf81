import pytest

from webgenre.read.inputs import page_from
from webgenre.wrappers.extractor import Extractor
from webgenre.wrappers.parser import parse_spec
from webgenre.wrappers.wizards import try_path


@pytest.fixture
def extract(harness):
    return lambda spec, html: Extractor(parse_spec(spec, "own.w4f"), harness.server).extract(page_from(html))


@pytest.fixture
def find(harness):
    return lambda path, html: try_path(page_from(html, "https://uni.example/a"), path, harness.server).value
