"""The owner's post and organisation, however the page tells of them, and the owner of a page of any genre."""

import pytest

from webgenre.read.inputs import page_from

EXAMPLE = "Example University"
CAREER = "<h2>Employment</h2><ul><li>{}<li>2015-2019: Research Fellow, Sample College</ul>"

POSTS = {
    "card": (f"<p>Assistant Professor<br>{EXAMPLE}</p>", ["Assistant Professor"], [EXAMPLE]),
    "card in one line": ("<p>Postdoc @ Lampworks</p>", ["Postdoc"], ["Lampworks"]),
    "card with an acronym": ("<h3>Research Scientist</h3><h3>MPI-XYZ</h3>", ["Research Scientist"], ["MPI-XYZ"]),
    "card with the mail's domain": ("<p>Researcher<br>Lampa<br>roe@lampa.example", ["Researcher"], ["Lampa"]),
    "card with two posts": ("<p>Founder | PhD Student</p><p>I am a PhD student.", ["Founder", "PhD Student"], []),
    "card with a town": ("<p>PhD Student<br>Tromsø, Norway</p>", ["PhD Student"], []),
    "card with a degree's word": (
        "<p>Lecturer, Example School of Education</p>", ["Lecturer"], ["Example School of Education"]),
    "card with a period": (f"<p>Lecturer (since 2020)<br>{EXAMPLE}</p>", ["Lecturer"], [EXAMPLE]),
    "card with an advisor": ("<p>PhD Candidate<br>Advisor: Professor Ben Poe</p>", ["PhD Candidate"], []),
    "card of buttons": ("<p><a href='https://scholar.example/'>Google Scholar</a></p><p>Student Projects</p>", [], []),
    "card above another's": (f"<h3>Ben Miller</h3><p>Professor, {EXAMPLE}</p><h2>Education</h2>", [], [EXAMPLE]),
    "subject": (
        f"<p>I am an Associate Professor of Politics &amp; Law at {EXAMPLE}.",
        ["Associate Professor of Politics & Law"], [EXAMPLE]),
    "subject in lower case": (
        "<p>I'm a professor of political science at Lamp State.", ["professor of political science"], ["Lamp State"]),
    "a department is no subject": (
        "<p>I am a Lecturer in the Department of Zoology.", ["Lecturer"], ["Department of Zoology"]),
    "a student's subject": (
        f"<p>Hi! I’m a 3rd-year Ph.D. student in Ecology at {EXAMPLE}, advised by Professor Ben Poe.",
        ["3rd-year Ph.D. student"], [EXAMPLE]),
    "an adjective": ("<p>I am a very curious PhD candidate at ACME.", ["PhD candidate"], ["ACME"]),
    "a named fellowship": (
        "<p>Currently, I am a Ben Poe Postdoctoral Fellow at the Lamp Trust.",
        ["Ben Poe Postdoctoral Fellow"], ["Lamp Trust"]),
    "after a profession": (
        "<p>I am a physicist who likes moths. I currently work as a research fellow in the LUX team.",
        ["research fellow"], ["LUX"]),
    "indented": ("<blockquote>I am currently a postdoc in LUX in Tromsø.</blockquote>", ["postdoc"], ["LUX"]),
    "in no list": ("<p>I am currently a Lamp Laureate at ACME.", ["Lamp Laureate"], ["ACME"]),
    "a pastime": (f"<h2>Links</h2><p>I am a keen {EXAMPLE} fan.", [], []),
    "no full stop": ("<p>Hello, I am a postdoc</p>", ["postdoc"], []),
    "two sentences": ("<p>I am a researcher. I am a lecturer at ACME.", ["researcher", "lecturer"], ["ACME"]),
    "two posts": (
        f"<p>I am a senior researcher at ACME and a lecturer at {EXAMPLE}.",
        ["senior researcher", "lecturer"], ["ACME", EXAMPLE]),
    "said twice": (f"<p>Postdoc, {EXAMPLE}</p><p>I am a post-doc at {EXAMPLE}.", ["Postdoc"], [EXAMPLE]),
    "after a year": (f"<p>Since May 2021, I have been a group leader at {EXAMPLE}.", ["group leader"], [EXAMPLE]),
    "third person": (f"<p>Dr. Roe is a Reader at {EXAMPLE}. She was a postdoc at ACME.", ["Reader"], [EXAMPLE]),
    "pronoun": (f"<p>Ada Roe studies moths. She is a professor at {EXAMPLE}.", ["professor"], [EXAMPLE]),
    "another's post": ("<p>I like moths. Ben Poe is a professor at ACME.", [], []),
    "a post on offer": ("<p>I am looking for a postdoc, and I am interested in student welfare.", [], []),
    "the past": ("<p>I am a lecturer at ACME. Before that, I was a postdoc at Sample College.", ["lecturer"], ["ACME"]),
    "a degree": ("<p>I am a lecturer at ACME and hold a PhD from Sample College.", ["lecturer"], ["ACME"]),
    "old news": ("<h2>News</h2><ul><li>May 2018: I am now an intern at ACME!</ul>", [], []),
    "no post": (f"<h2>Research</h2><p>I work at {EXAMPLE}’s field station on moths.", [], [EXAMPLE]),
    "labels": ("<h2>Research</h2><p>Position: Curator<br>Affiliation: Lampworks</p>", ["Curator"], ["Lampworks"]),
    "career": (CAREER.format(f"2019-present: Senior Lecturer, {EXAMPLE}"), ["Senior Lecturer"], [EXAMPLE]),
    "career that has ended": (CAREER.format(f"2019-2021: Senior Lecturer, {EXAMPLE}"), [], []),
    "de": (
        "<p>Seit Oktober 2020 bin ich wissenschaftliche Mitarbeiterin am Institut für Zoologie.",
        ["wissenschaftliche Mitarbeiterin"], ["Institut für Zoologie"]),
    "de, inverted": (
        "<p>Seit 2020 ist Ada Roe Juniorprofessorin für Zoologie an der Universität Beispielstadt.",
        ["Juniorprofessorin für Zoologie"], ["Universität Beispielstadt"]),
    "fr": (
        "<p>Je suis actuellement chargée de recherche au CNRX, à Villeneuve.", ["chargée de recherche"], ["CNRX"]),
    "fr, card": (
        "<p>Maîtresse de conférences en zoologie<br>Université de Villeneuve",
        ["Maîtresse de conférences"], ["Université de Villeneuve"]),
    "es": (
        "<p>Actualmente soy Profesora de Zoología en la Universidad de Villanueva.",
        ["Profesora de Zoología"], ["Universidad de Villanueva"]),
    "it": (
        "<p>Dal 2020 sono ricercatrice presso il Dipartimento di Zoologia.",
        ["ricercatrice"], ["Dipartimento di Zoologia"]),
    "pt": (
        "<p>Ada Roe é professora adjunta da Universidade de Vila Nova.",
        ["professora adjunta"], ["Universidade de Vila Nova"]),
    "nl": (
        "<p>Ik werk als promovenda aan de Universiteit Nieuwstad.", ["promovenda"], ["Universiteit Nieuwstad"]),
}  # fmt: skip

MENU = "<nav><a href='/'>Ada Roe</a> <a href='/cv'>CV</a></nav>"
PEOPLE = "<h1>Team</h1>" + "".join(
    f"<div><h3>{name}</h3><p>Lecturer</p></div>" for name in ("Ada Roe", "Ben Poe", "Tom Quill")
)
SITES = {
    "a site named after a scholar": ("adaroe.example", f"<title>Blog</title>{MENU}<h1>Moths</h1>", ["Ada Roe"]),
    "a post in the title": ("aroe.example", "<title>Ada Roe - Sociologist</title><h1>Recent posts</h1>", ["Ada Roe"]),
    "an account": ("uni.example/~roe", f"<title>Notes</title>{MENU}<h1>Moths</h1>", ["Ada Roe"]),
    "the first person": ("x.example", "<title>Ada Roe</title><p>I am a postdoc at ACME.</p>", ["Ada Roe"]),
    "a profile": ("uni.example", "<title>Ada Roe</title><h1>Ada Roe</h1><p>roe@uni.example</p>", ["Ada Roe"]),
    "a title": ("x.example", "<title>Dr. Ada Roe</title><h1>Dr. Ada Roe</h1><p>Moths</p>", ["Ada Roe"]),
    "a CV": ("x.example", "<title>CV | Ada Roe</title><h1>Education</h1>", ["Ada Roe"]),
    "a nickname": ("x.example", "<h2>Adaeze (Ada) Roe</h2><p>I am a postdoc at ACME.</p>", ["Adaeze (Ada) Roe"]),
    "lower case": ("adaroe.example", "<title>ada roe</title><p>i am a postdoc at acme.</p>", ["ada roe"]),
    "a quotation": ("news.example", "<title>Ada Roe - News</title><p>“I am a scientist,” she said.</p>", []),
    "a firm": ("adaroe.example", "<title>Coats | Ada Roe</title><a href='/jobs'>Careers</a><h1>Coats</h1>", []),
    "a group": ("roelab.example", "<title>Roe Lab</title><a href='/t'>Teaching</a><h2>Prof. Ada Roe</h2>", []),
    "a biography": ("wiki.example", "<title>Ada Roe - Wiki</title><h1>Ada Roe</h1><p>Ada Roe is a professor.", []),
    "a sidebar's professor": (
        "uni.example",
        "<title>Lehre - Lehrstuhl Prof. Ada Roe</title><h1>Lehre</h1><aside><h2>Ada Roe</h2>roe@uni.example</aside>",
        []),
    "a team": ("adaroe.example", f"<title>Team | Ada Roe</title>{MENU}{PEOPLE}", ["Ada Roe"]),
}  # fmt: skip


@pytest.fixture(scope="module")
def homepages(harness):
    pages = [f"<title>Ada Roe</title><h1>Ada Roe</h1>{html}" for html, _, _ in POSTS.values()]
    return dict(zip(POSTS, harness.convert_all(pages, genre="academicHomepage"), strict=True))


@pytest.fixture(scope="module")
def others(harness):
    pages = [page_from(html, f"https://{site}/page") for site, html, _ in SITES.values()]
    return dict(zip(SITES, harness.convert_all(pages, genre="page"), strict=True))


@pytest.mark.parametrize("case", POSTS)
def test_the_owners_post_and_organisation_are_found(homepages, case):
    page = homepages[case]
    assert (page.texts("identification//position"), page.texts("affiliation")) == POSTS[case][1:]
    assert page.status == "valid"


@pytest.mark.parametrize("case", SITES)
def test_a_page_of_any_genre_has_an_owner_only_on_a_personal_site(others, case):
    assert (others[case].texts("identification//name"), others[case].messages) == (SITES[case][2], ())


def test_the_owner_stays_in_a_list_of_persons(others):
    assert others["a team"].texts("person//name") == ["Ada Roe", "Ben Poe", "Tom Quill"]


def test_the_head_of_the_unit_in_a_sidebar_is_not_the_owner(convert):
    page = convert(
        """<title>Team - Prof. Dr. Ben Poe</title><main><h1>Mara Fink</h1><p>Doktorandin</p>
        <p>Ich zähle Falter am Fluss, und ich schreibe darüber, wie Licht und Regen ihren Flug verändern.</p></main>
        <aside><h2>Prof. Dr. Ben Poe</h2><p>Lehrstuhlinhaber</p><p>poe@uni.example</p></aside>""",
        genre="academicHomepage",
    )
    assert page.texts("identification/*") == ["Mara Fink", "Doktorandin"]
