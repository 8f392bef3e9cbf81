import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webgenre.people.names import name_of


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Prof. Dr. Ada Roe", ("Ada", "", "Roe", "")),
        ("Roe, A.B.", ("A. B.", "", "Roe", "")),
        ("Roe AB", ("A. B.", "", "Roe", "")),
        ("ROE Ada", ("Ada", "", "Roe", "")),
        ("ADA ROE", ("Ada", "", "Roe", "")),
        ("Wei LI", ("Wei", "", "Li", "")),
        ("J.-P. Quill*", ("J.-P.", "", "Quill", "")),
        ("Mara van der Fink", ("Mara", "van der", "Fink", "")),
        ("Fink, Mara van der", ("Mara", "van der", "Fink", "")),
        ("van der Fink, M.", ("M.", "van der", "Fink", "")),
        ("van der Fink, M.A.", ("M. A.", "van der", "Fink", "")),
        ("Mara Van Fink", ("Mara", "", "Van Fink", "")),
        ("Tom Quill, Jr.", ("Tom", "", "Quill", "Jr.")),
        ("Ana de V. Roe Filho", ("Ana de V.", "", "Roe", "Filho")),
        ("Ada Roe, PhD", ("Ada", "", "Roe", "")),
        ("Ada Roe, M.A.", ("Ada", "", "Roe", "")),
        ("Roe, M.A.", ("M. A.", "", "Roe", "")),
        ("Ben Doe", ("Ben", "", "Doe", "")),
        ("The Moth Collaboration", ("", "", "The Moth Collaboration", "")),
    ],
)
def test_a_name_is_split_into_its_parts(text, parts):
    name = name_of(text)
    assert (name.given, name.particle, name.family, name.suffix) == parts


@pytest.mark.parametrize(
    ("one", "other", "fits"),
    [
        ("Ada Roe", "Roe, A.", True),
        ("Ada B. Roe", "Ada Roe", True),
        ("Jürgen Müller", "Mueller, J.", True),
        ("Łucja Søren", "Lucja Soren", True),
        ("Ana García López", "García, A.", True),
        ("Xiao-Ming Li", "Li Xiaoming", True),
        ("Wei (Wendy) Zhang", "Wei Zhang", True),
        ("Ada Roe", "Alan Roe", False),
        ("A. B. Roe", "Ada C. Roe", False),
        ("Jia Xue", "Jia Xu", False),
        ("Tom Quill Jr.", "Tom Quill Sr.", False),
        ("王伟", "王炜", False),
        ("Ada Roe", "Roe", False),
    ],
)
def test_variants_fit_and_other_names_do_not(one, other, fits):
    assert name_of(one).fits(name_of(other)) == name_of(other).fits(name_of(one)) == fits


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from([*"A. van Jr. Dr. ROE , - ( ) 王 Ada ß ' İ ² PhD".split(), " ", ", "])).map("".join))
def test_any_text_can_be_compared_as_a_name(text):
    name, roe = name_of(text), name_of("Ada Roe")
    assert name.resembles(roe) or not name.fits(roe)
    assert isinstance(name.is_in("roe") or name.is_abbreviated_as(roe) or roe.is_abbreviated_as(name), bool)
