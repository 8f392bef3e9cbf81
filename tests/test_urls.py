import pytest

from webgenre.urls import canonical, join, route_of, url_key

WAYBACK = "https://archive.example/web/2001/http://uni.example/"


@pytest.mark.parametrize(
    ("base", "reference", "url"),
    [
        (f"{WAYBACK}staff/", "../roe.html", f"{WAYBACK}roe.html"),
        ("https://archive.example/", "/web/2001/http://uni.example/", WAYBACK),
        ("https://uni.example/a/b", " ..\\c d#e ", "https://uni.example/c%20d#e"),
        ("https://uni.example/", "http://[", ""),
        ("", "HTTP://Uni.example", "http://uni.example/"),
        ("../frames/left.html?x=/", "logo.png", "../frames/logo.png"),
        ("frames/left.html", "#top", "frames/left.html#top"),
        ("frames/left.html", "/logo.png", "/logo.png"),
        ("//cdn.example/a/b.css", "/logo.png", "//cdn.example/logo.png"),
    ],
)
def test_references_are_joined_as_in_a_browser(base, reference, url):
    assert join(base, reference) == url


def test_only_the_query_is_in_the_pages_encoding():
    assert join("https://uni.example/", "ü?ü#ü", "windows-1252") == "https://uni.example/%C3%BC?%FC#%C3%BC"


def test_the_canonical_form_has_one_spelling_and_no_password():
    assert canonical("HTTP://ada:secret@Büro.example:80/a/../%7eroe/%2f?%7e#top") == (
        "http://xn--bro-hoa.example/~roe/%2F?%7e"
    )
    assert canonical("uni.example") == ""


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("%7Eroe/b%C3%BCro a#top", "~roe/büro%20a", True),
        ("?to=a%2Fb", "?to=a/b", True),
        ("p%2fq", "p%2Fq", True),
        ("app#/", "app", True),
        ("app#:~:text=moth", "app", True),
        ("p%2Fq", "p/q", False),
        ("p%252Fq", "p%2Fq", False),
        ("p%3Fq", "p?q", False),
        ("?a=b%26c", "?a=b&c", False),
        ("?q=c%2B", "?q=c+", False),
        ("b%FCr", "b%E4r", False),
        ("app#/one", "app#/two", False),
        ("app#!one", "app#!two", False),
    ],
)
def test_only_spellings_of_one_page_compare_equal(one, other, is_same):
    one, other = f"http://Uni.example:80/{one}", f"https://uni.example/{other}"
    assert (url_key(one) + route_of(one) == url_key(other) + route_of(other)) == is_same
