"""Whose homepage it is, however the page sets the name."""

import pytest

PROSE = "<p>I work on moths with Prof. Jonas Fink and <a href='https://x.example/'>Nia Marlow</a>.</p>"

OWNERS = {
    "split by markup": ("<title>Ada Roe</title><h1><span>Ada</span> Roe</h1>", "Ada Roe"),
    "split by a break": ("<title>Home</title><h1>Ada<br>Roe</h1>", "Ada Roe"),
    "split over headings": ("<title>Ada Roe - Portfolio</title><h1>Ada</h1><h1>Roe</h1>", "Ada Roe"),
    "in lower case": ("<title>ada roe</title><h1>ada roe</h1>", "ada roe"),
    "in capitals": ("<title>Home</title><h1>ADA ROE</h1>", "ADA ROE"),
    "of common words": ("<title>Sunny Field</title><h1>Sunny Field</h1>", "Sunny Field"),
    "of common words, untitled": ("<title>About</title><h1>Summer Long</h1><p>slong@uni.example</p>", "Summer Long"),
    "ending in a common word": ("<title>Ada Lin Power</title><h1>Ada Lin Power</h1>power@uni.example", "Ada Lin Power"),
    "opening with one": ("<title>Home Page for Om P. Quill</title><p>Om P. Quill, 1996</p>", "Om P. Quill"),
    "with a function word": ("<title>An Do</title><h1>An Do</h1>", "An Do"),
    "with a particle": ("<title>Ada van 't Roe</title><h1>Ada van 't Roe</h1>", "Ada van 't Roe"),
    "with a conjunction": ("<title>Ada Roe i Vidal</title><h1>Ada Roe i Vidal</h1>", "Ada Roe i Vidal"),
    "with an inner capital": ("<title>MingMing Qiao</title><h1>MingMing Qiao</h1>", "MingMing Qiao"),
    "with a nickname": ("<title>Qiao's page</title><h1>Minglan (Ada) Qiao</h1>", "Minglan (Ada) Qiao"),
    "in two scripts": ("<title>Minglan Qiao</title><h1>Minglan Qiao 乔明兰</h1>", "Minglan Qiao"),
    "in two scripts, unspaced": ("<title>Home</title><h1>Minglan Qiao乔明兰</h1>", "Minglan Qiao"),
    "after another script": ("<title>Home</title><h1>乔明兰（Minglan Qiao）</h1>", "Minglan Qiao"),
    "in Chinese": ("<title>乔明兰的个人主页</title><h1>乔明兰</h1>", "乔明兰"),
    "in Cyrillic": ("<title>Ада Роева</title><h1>Ада Роева</h1>", "Ада Роева"),
    "with a degree": ("<title>Home</title><h1>Ada Roe, Ph.d.</h1>", "Ada Roe"),
    "with an unknown degree": ("<title>Ada Roe</title><h1>Ada Roe MInstP FRSE</h1>", "Ada Roe"),
    "before a subject": ("<title>Ada Roe</title><h1>Ada Roe <small>Ecohydrology</small></h1>", "Ada Roe"),
    "before a place": ("<title>Ada Roe | Home</title><p><b>Ada Roe</b> Tromsø, Norway</p>", "Ada Roe"),
    "after a greeting": ("<title>Home</title><h1>Hi, I'm Ada Roe!</h1>", "Ada Roe"),
    "after a foreign greeting": ("<title>Ada Roe</title><h1>Ciao Ada Roe</h1>", "Ada Roe"),
    "whole only in the title": ("<title>Ada Roe</title><h1>Hi, I'm Ada!</h1>", "Ada Roe"),
    "whole only in the footer": ("<title>Ada's page</title><h1>Hi, I'm Ada!</h1><footer>© Ada Roe</footer>", "Ada Roe"),
    "only in the title": ("<title>Ada Roe</title><h2>Secretary</h2><p>Mary Brown</p>", "Ada Roe"),
    "only declared": ("<title>Home</title><meta name='author' content='Ada Roe'><h1>About</h1>", "Ada Roe"),
    "only in the menu": ("<title>About</title><nav><a href='/'>Ada Roe</a> <a href='cv'>CV</a></nav>", "Ada Roe"),
    "not the theme's maker": (
        "<title>Home</title><meta name='author' content='Ben Poe'><h1>Ada Roe</h1><footer>Theme by Ben Poe</footer>",
        "Ada Roe",
    ),
    "not the theme's name": ("<title>Folio by Ben Poe</title><h1>Ada Roe</h1><p>roe@uni.example</p>", "Ada Roe"),
    "not the subject": ("<title>Quantum Optics | Ada Roe</title><h1>Quantum Optics</h1><h2>Ada Roe</h2>", "Ada Roe"),
    "not the university": ("<title>Ada Roe @ Johns Quill</title><p>Johns Quill</p><h2>Ada Roe</h2>", "Ada Roe"),
    "not a namesake": ("<title>Ada Roe</title><p>Moths of the north, a book by Ben Roe</p>", "Ada Roe"),
    "fuller than the title": ("<title>Ada Roe</title><h1>Ada Roe Vidal</h1>", "Ada Roe Vidal"),
    "not a word of the host": ("<title>Notes</title><h2>Ada Roe</h2><h2>Jon Exampleton</h2>", "Ada Roe"),
    "not an abbreviation": ("<title>Tom Quill</title><h1>T. Quill</h1><p>Tom Quill is a lecturer.</p>", "Tom Quill"),
    "a given name alone": ("<title>Home</title><h1>Pip's Home Page</h1><p>I hung up a photo of Mary Brown.</p>", "Pip"),
    "a given name in the title": ("<title>Pip's Pages</title><p>Nothing here yet.</p>", "Pip"),
    "a given name in prose": ("<title>Notes</title><p>Hi, I am Pip and I like moths.</p>", "Pip"),
}  # fmt: skip


@pytest.fixture(scope="module")
def documents(harness):
    pages = [html + PROSE for html, _ in OWNERS.values()]
    documents = harness.convert_all(pages, url="https://exampleton.edu/~u17/", genre="academicHomepage")
    return dict(zip(OWNERS, documents, strict=True))


@pytest.mark.parametrize("case", OWNERS)
def test_the_owners_name_is_found(documents, case):
    assert documents[case].texts("identification//name") == [OWNERS[case][1]]


@pytest.mark.parametrize(("title", "owners"), [("Tom Quill - Teaching", ["Tom Quill"]), ("Teaching", [])])
def test_a_list_is_one_persons_only_if_its_title_says_so(convert, title, owners):
    html = f"<title>{title}</title><p>Tom Quill</p><ul><li>CS 101 Programming<li>CS 211 Data Structures</ul>"
    assert convert(html, genre="courseList").texts("identification/name") == owners
