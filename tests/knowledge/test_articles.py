"""An article's `body` holds its prose and nothing else."""

import pytest

PARAGRAPHS = [
    "The town council voted on Tuesday to build a second bridge over the river, ending a dispute that has occupied "
    "the valley for nine years. Work is to begin in the spring, and the first cars should cross two years later.",
    "Supporters say that the old bridge can no longer carry the lorries from the quarry. It was closed twice last "
    "winter, when engineers found cracks in the piers, and the detour through the hills took almost an hour.",
    "“We have talked for long enough,” the mayor told the council before the vote. She promised that the meadows "
    "along the river would be spared, and that the county would pay for most of the work.",
    "Opponents fear that the new road will draw traffic from the motorway into the valley. They have collected four "
    "thousand signatures, and said after the meeting that they would ask a court to examine the plans.",
]
FIRST_HALF, SECOND_HALF = ("".join(f"<p>{text}</p>" for text in half) for half in (PARAGRAPHS[:2], PARAGRAPHS[2:]))
PROSE = " ".join(PARAGRAPHS)
OTHER = "<p>The harvest of pears was the best in a decade, growers said on Monday, although prices have fallen.</p>"
MENU = "".join(f"<li><a href='/{name}'>{name}</a></li>" for name in ("Home", "Politics", "Business", "Sport"))

INSETS = {
    "caption": "<figure><img src='a.jpg'><figcaption>The old bridge at dawn, seen from the mill.</figcaption></figure>",
    "credit": "<div class='photo'><img src='a.jpg'><p>The old bridge at dawn. Photo: Ben Doe</p></div>",
    "teaser": "<p><b>Read more:</b> <a href='/pears'>Growers report the best harvest of pears in a decade</a></p>",
    "teasers": """<div class='related'><h3>Related stories</h3><ul><li><a href='/a'>Ferry stops running at dawn</a>
        <li><a href='/b'>Quarry to take on forty workers</a></ul></div>""",
    "newsletter": """<div class='newsletter'><h3>Our newsletter</h3><p>Sign up to get the news of the valley in your
        inbox at dawn.</p><form><input name='email'><button>Subscribe</button></form></div>""",
    "sharing": "<div class='share'>Share this: <a href='https://social.example/'>Post</a> <a href='#'>Print</a></div>",
}


def news(inset="", header="", below=""):
    return f"""<title>Council votes for a second bridge | Valley Post</title><nav><ul>{MENU}</ul></nav>
        <main>{story("Council votes for a second bridge", FIRST_HALF + inset + SECOND_HALF, header)}{below}</main>
        <footer>© Valley Post</footer>"""


def story(headline, text, header=""):
    return f"""<article><header><h1>{headline}</h1>{header}<p class='byline'>By Ada Roe, May 3, 2021</p></header>
        <div class='text'>{text}</div></article>"""


@pytest.fixture
def read(convert):
    def article(html):
        document = convert(html, genre="article", url="https://post.example/bridge")
        assert document.status == "valid"
        [body] = document.result.record()["modules"]["body"]
        return body["text"], " ".join(document.result.text().split())

    return article


@pytest.mark.parametrize("inset", INSETS.values(), ids=INSETS)
def test_what_interrupts_the_prose_is_neither_body_nor_main_text(read, inset):
    assert read(news(inset)) == (PROSE, f"Council votes for a second bridge By Ada Roe, May 3, 2021 {PROSE}")


@pytest.mark.parametrize(
    ("inset", "text"),
    [
        ("<h2>A long dispute</h2>", "A long dispute"),
        ("<blockquote><p>A bridge is a promise to the other bank.</p></blockquote>", "A bridge is a promise"),
        ("<ul><li>Two lanes for cars<li>A path for cyclists<li>Three piers of stone</ul>", "A path for cyclists"),
        ("<table><tr><th>Year<th>Cost<tr><td>2022<td>3 million<tr><td>2023<td>5 million</table>", "2023 5 million"),
    ],
)
def test_subheadings_quotations_lists_and_tables_belong_to_the_body(read, inset, text):
    assert text in read(news(inset))[0]


def test_the_next_article_on_the_page_is_left_out_even_if_it_is_longer(read):
    body, main = read(news(below=story("A good year for pears", OTHER * 12)))
    assert body == PROSE
    assert "pears" not in main


def test_comments_are_left_out_even_if_they_are_longer(read):
    comment = f"<li class='comment'><p class='author'>Cleo says:</p><div>{OTHER * 2}</div><a href='#r'>Reply</a></li>"
    body, main = read(news(below=f"<section id='comments'><h2>8 comments</h2><ol>{comment * 8}</ol></section>"))
    assert body == PROSE
    assert "pears" not in main


def test_a_lead_above_the_byline_is_main_text_outside_the_body(read):
    lead = "After nine years of dispute the river is to get another bridge, but its opponents have not given up."
    body, main = read(news(header=f"<p class='lead'>{lead}</p>"))
    assert body == PROSE
    assert lead in main


def test_a_first_paragraph_that_holds_the_date_is_body(read):
    body, _ = read(f"<title>Bridge</title><h1>Bridge</h1><p>May 3, 2021. {PARAGRAPHS[0]}</p>{SECOND_HALF}{OTHER}")
    assert body.startswith("May 3, 2021. The town council")


def test_a_script_without_spaces_has_a_body_too(read):
    text = "市议会星期二投票决定在河上修建第二座桥，结束了持续九年的争论。" * 3
    assert read(f"<title>新桥</title><h1>新桥</h1><p>{text}</p><p>{text}</p>")[0] == f"{text} {text}"


def test_a_bibliography_below_the_prose_stays_main_text(read):
    titles = ["Bridges of the valley", "Traffic in small towns", "Stone piers in winter", "Meadows and roads"]
    entries = "".join(f"<li>A. Roe and B. Doe. {title}. Journal of Examples, 3:1-20, 1999.</li>" for title in titles)
    _, main = read(news(below=f"<h2>Publications</h2><ul>{entries}</ul>"))
    assert all(title in main for title in titles)
