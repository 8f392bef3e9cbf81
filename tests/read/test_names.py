import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webgenre.read.names import Names, name_for_url


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("https://Uni.example", "uni.example/index"),
        ("https://uni.example/~roe/cv.html#top", "uni.example/~roe/cv"),
        ("https://ada:secret@uni.example:8080/B%C3%BCro/", "uni.example_8080/Büro/index"),
        ("https://uni.example/show.php?id=1&to=/a", "uni.example/show.php@id=1_to=_a"),
        ("https://uni.example/%2e%2e/%2e%2e/a", "uni.example/_.._/_.._/a"),
        ("https://uni.example/aux/a.xml/b", "uni.example/_aux/a.xml_/b"),
    ],
)
def test_a_name_follows_the_url(url, name):
    assert Names().claim(name_for_url(url)) == name


def test_names_that_a_disk_would_confuse_are_numbered():
    names = Names()
    wishes = ["a", "A", "a~2", "a", "ä", "a\u0308", "Report"]
    assert [names.claim(wish) for wish in wishes] == ["a", "A~2", "a~2~2", "a~3", "ä", "ä~2", "Report~2"]


PIECES = st.sampled_from(
    ["a", "A", "/", "..", ".", ".xml", "\\", "C:", "\0", "~2", "report", "nul", "ß" * 60, "\udcfc"]
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.lists(PIECES | st.text(max_size=2), max_size=8).map("".join), max_size=8))
def test_any_wishes_give_files_that_can_all_be_written_within_the_output(wishes):
    names = Names()
    files = [unicodedata.normalize("NFD", f"{names.claim(wish)}.xml").casefold() for wish in wishes]
    assert len(set(files)) == len(files)
    for file in files:
        assert file != "report.xml"
        assert not any(other.startswith(f"{file}/") for other in files)
        for part in file.split("/"):
            assert 0 < len(part.encode()) <= 255
            assert not re.search(r'^\.|[. ]$|[\x00-\x1f\\:*?"<>|]|^nul(\.|$)', part)
