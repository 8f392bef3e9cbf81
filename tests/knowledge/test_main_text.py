"""What becomes navigation, what boilerplate, and what stays main text."""

import pytest

PROSE = "".join(
    f"<p>On the {day} night we set the light trap under the old pear tree, and by dawn it held more moths than we had "
    "ever counted in May. Most of them were common species, but a few had not been seen in the valley for years.</p>"
    for day in ("first", "second", "third", "fourth")
)
MENU = "".join(f"<li><a href='/{name}'>{name}</a></li>" for name in ("Home", "News", "About", "Shop", "Contact"))
TEASERS = "".join(f"<li><a href='/{n}'>Ten more reasons to love the moths of week {n}</a></li>" for n in range(4))
COMMENTS = "".join(
    f"<li class='comment'><div class='comment-author'>Reader {n} says:</div>"
    "<div class='comment-content'><p>Thanks for this great post, I will try it!</p></div><a href='#r'>Reply</a></li>"
    for n in range(3)
)


def site(content, title="Moths in May", side=""):
    return f"""<title>{title}</title><div class='top'><ul>{MENU}</ul></div>
        <div class='content'>{content}</div><div class='sidebar'>{side}</div>
        <div class='footer'><p>© 2024 Moth Club. All rights reserved.</p></div>"""


@pytest.fixture
def parts(convert):
    def divide(html):
        document = convert(html, genre="page", url="https://moths.example/may")
        assert not document.messages
        main = " ".join(document.result.text().split())
        return main, " ".join(document.texts("navigation")), " ".join(document.texts("boilerplate"))

    return divide


def test_an_article_is_parted_from_its_menu_teasers_comments_and_footer(parts):
    content = f"<article><h1>Moths in May</h1>{PROSE}</article><div id='comments'><ol>{COMMENTS}</ol></div>"
    main, navigation, boilerplate = parts(site(content, side=f"<h3>Related posts</h3><ul>{TEASERS}</ul>"))
    assert main.startswith("Moths in May")
    assert main.endswith("for years.")
    assert navigation == "Home News About Shop Contact"
    assert all(text in boilerplate for text in ("great post", "Ten more reasons", "All rights reserved"))


@pytest.mark.parametrize("menu", ["<nav><ul>{}</ul></nav>", "<ul class='menu'>{}</ul>", "<div><ul>{}</ul></div>"])
def test_a_menu_inside_main_is_navigation(parts, menu):
    topics = ["Light Traps", "Night Walks", "Hawk Moths", "Tiger Moths", "Field Guides", "Annual Counts"] * 4
    items = "".join(f"<li><a href='/topics/{n}'>{topic}</a></li>" for n, topic in enumerate(topics))
    main, navigation, _ = parts(f"<title>Moths</title><main>{menu.format(items)}<h1>Moths</h1>{PROSE}</main>")
    assert navigation == " ".join(topics)
    assert main.startswith("Moths On the first night")


def test_the_date_below_a_headline_stays_with_it(parts):
    main, _, _ = parts(site(f"<h1>Moths in May</h1><div class='post-meta'>Posted on 3 May 2024</div>{PROSE}"))
    assert "3 May 2024" in main


def test_the_owners_card_in_a_side_bar_is_main_text(parts):
    card = "<h3>Ada Roe</h3><p>Lecturer</p><p>University of Exampleton</p><p>ada.roe@uni.example</p>"
    main, _, _ = parts(site(PROSE, title="Ada Roe", side=card))
    assert all(text in main for text in ("Ada Roe", "Lecturer", "University of Exampleton", "ada.roe@uni.example"))


def test_a_contact_page_keeps_the_details_in_its_side_bar(parts):
    main, _, _ = parts(site(f"<h1>Kontakt</h1>{PROSE}", title="Kontakt", side="<p>Telefon: +49 641 9912345</p>"))
    assert "9912345" in main


def test_a_list_of_linked_names_is_main_text(parts):
    names = ["Anna Becker", "Jonas Wagner", "Marie Hoffmann", "Lukas Schäfer", "Sofia Koch", "Emil Richter"]
    items = "".join(f"<li><a href='/people/{n}'>{name}</a></li>" for n, name in enumerate(names))
    main, navigation, _ = parts(site(f"<h1>Faculty</h1><ul>{items}</ul>", title="Faculty"))
    assert all(name in main for name in names)
    assert "Shop" in navigation


def test_a_hand_made_page_loses_only_its_link_bar(parts):
    main, navigation, boilerplate = parts(
        """<h1>Ada Roe</h1>Office: B 12<br>I study moths.<h2>Links</h2>
        <ul><li><a href='https://atlas.example/'>Moth atlas</a><li><a href='https://keys.example/'>Keys</a></ul><hr>
        <a href='/'>Home</a> | <a href='cv.html'>CV</a> | <a href='papers.html'>Papers</a>"""
    )
    assert (navigation, boilerplate) == ("Home | CV | Papers", "")
    assert all(text in main for text in ("Office", "I study moths.", "Moth atlas", "Keys"))


def test_an_entry_keeps_its_linked_title(parts):
    paragraph = PROSE.partition("</p>")[0]
    entries = "".join(f"<div><div><a href='/{n}'>Night {n}</a></div>{paragraph}</div>" for n in range(4))
    main, _, _ = parts(site(f"<h1>Moths in May</h1>{entries}"))
    assert all(f"Night {n}" in main for n in range(4))


def test_a_trail_is_navigation(parts):
    trail = "<p>Sie sind hier: <a href='/'>Start</a> &gt; Falter im Mai</p>"
    _, navigation, _ = parts(site(f"{trail}<h1>Moths in May</h1>{PROSE}"))
    assert "Sie sind hier" in navigation


def test_a_table_of_data_stays_whole(parts):
    rows = "".join(f"<tr><td>Species {n}<td>{n}<td><a href='/{n}'>Share</a>" for n in range(5))
    main, _, _ = parts(site(f"<h1>Moths in May</h1>{PROSE}<table><tr><th>Name<th>Count<th>More{rows}</table>{PROSE}"))
    assert main.count("Share") == 5


@pytest.mark.parametrize(
    "html",
    [
        "<footer>© 2024 Moth Club</footer>",
        f"<nav><ul>{MENU}</ul></nav>",
        "<a href='/'>Home</a>",
        "<nav><a href='/'>Home</a> <a href='/a'>About</a> <a href='/b'>Blog</a></nav><footer>© Moth Club</footer>",
        "<a href='/'>Back</a><br><a href='/'>Home</a>",
    ],
)
def test_a_page_is_never_all_navigation_and_boilerplate(parts, html):
    assert parts(html)[0]
