"""The records of articles, threads, products, indexes, manuals and FAQs."""

import pytest

SENTENCE = "We counted the moths in the orchard every night from May until the first frost. "


@pytest.fixture
def record(convert):
    def read(genre, html):
        document = convert(html, url="https://moths.example/page", genre=genre)
        assert (document.status, document.messages) == ("valid", ()), document
        return document

    return read


def forum_post(author, day, message):
    return f"""<div class='post'>
        <div class='user-info'><a href='/members/{author}'>{author}</a><p>Joined: Jan 2, 2010</p></div>
        <div><p>May {day}, 2021</p><div class='content'>{message}</div><div class='signature'>{SENTENCE}</div></div>
    </div>"""


def test_an_article_marks_its_headline_byline_date_and_body(record):
    article = record("article", f"<h1>Moths</h1><p>By Ada Roe, May 3, 2021</p><div>{f'<p>{SENTENCE}</p>' * 9}</div>")
    assert article.texts("headline") == ["Moths"]
    assert article.texts("byline//author") == ["Ada Roe"]
    assert article.values("dateline") == ["2021-05-03"]
    assert article.texts("body") == [(SENTENCE * 9).strip()]


def test_a_post_has_its_own_author_and_date_and_no_signature(record):
    quoting = f"<blockquote><a href='/members/ada'>ada</a> May 3, 2021: Which lamp?</blockquote>{SENTENCE}"
    thread = record(
        "forumThread", "<h1>Lamps</h1>" + forum_post("ada", 3, "Which lamp?") + forum_post("ben", 4, quoting)
    )
    assert thread.texts("post//author") == ["ada", "ben"]
    assert thread.values("post//date") == ["2021-05-03", "2021-05-04"]
    assert thread.texts("post//message")[0] == "Which lamp?"


def test_an_opening_post_may_differ_in_shape_from_the_replies(record):
    question = f"<section><p>{SENTENCE}</p><p>asked 3 days ago by <a href='/users/1'>cleo</a></p></section>"
    replies = forum_post("ada", 3, SENTENCE) + forum_post("ben", 4, SENTENCE)
    assert record("forumThread", f"<h1>Lamps</h1>{question}{replies}").texts("post//author") == ["cleo", "ada", "ben"]


def test_a_post_may_span_two_rows_of_a_table(record):
    rows = "".join(
        f"<tr><td><a href='/u/{name}'>{name}</a> am 0{day}.05.2021</td></tr><tr><td>{name}: {SENTENCE}</td></tr>"
        for day, name in enumerate(["ada", "ben"], 1)
    )
    thread = record("forumThread", f"<h1>Lampen</h1><table>{rows}</table>")
    assert [message[:4] for message in thread.texts("post//message")] == ["ada:", "ben:"]


def test_a_product_has_its_current_price_and_not_a_former_one_or_a_fee(record):
    product = record(
        "product",
        """<h1>Lichtfalle Luna</h1><p>Versand: 4,90 €</p><p><del>149,00 €</del> 1.119,50 €</p>
           <p hidden>Ausverkauft</p><p>Sofort lieferbar</p>""",
    )
    assert product.texts("offer//name") == ["Lichtfalle Luna"]
    assert [(price.get("value"), price.get("currency")) for price in product.find("offer//price")] == [
        ("1119.50", "EUR")
    ]
    assert product.values("offer//availability") == ["InStock"]


def test_a_declared_offer_decides_between_prices_and_names_the_dollar(record):
    declared = """<script type='application/ld+json'>
        {"@type": "Product", "offers": {"price": "80.00", "priceCurrency": "CAD"}}</script>"""
    product = record("product", f"{declared}<h1>Light trap</h1><p>Spare bulb $9</p><p>$80</p>")
    assert [(price.text, price.get("currency")) for price in product.find("offer//price")] == [("$80", "CAD")]


def test_an_answer_that_begins_beside_its_question_goes_on_below(record):
    faq = record(
        "faq",
        """<p>Q: Do you deliver? Yes, on Mondays.</p><p>In winter it takes longer.</p>
           <p>Q: Do you repair lamps? Only those that we made.</p>""",
    )
    assert faq.texts("exchange[1]//answer") == ["Yes, on Mondays.", "In winter it takes longer."]
    assert faq.texts("exchange[2]//answer") == ["Only those that we made."]


def test_an_offer_is_the_smallest_block_with_its_name_and_price(record):
    product = record("product", "<div><h1>Light trap</h1><p>$80</p></div><p>We have made traps since 1990.</p>")
    assert product.texts("offer") == ["Light trap $80"]


def test_the_entries_of_a_shop_are_its_cards_and_not_their_rows(record):
    def card(name, price):
        return (
            f"<div><a class='title' href='/{name}'>Trap {name}</a><p>£{price}</p><a href='/cart'>Add to cart</a></div>"
        )

    rows = [card("Luna", 80) + card("Vega", 90), card("Mira", 70) + card("Nova", 60)]
    shop = record("collection", "<h1>Traps</h1>" + "".join(f"<div class='row'>{row}</div>" for row in rows))
    assert shop.texts("entry//title") == ["Trap Luna", "Trap Vega", "Trap Mira", "Trap Nova"]
    assert shop.values("entry//price") == ["80", "90", "70", "60"]
    assert shop.find("entry")[0].get("href") == "https://moths.example/Luna"


def test_an_entry_is_not_dated_by_a_date_in_its_title(record):
    items = "".join(
        f"<h2><a href='/{day}'>The count of May {day}, 1999</a></h2><p>June {day}, 2021</p><p>{SENTENCE}</p>"
        for day in (1, 2, 3)
    )
    assert record("listing", f"<h1>News</h1>{items}").values("entry//date") == [f"2021-06-0{day}" for day in (1, 2, 3)]


def test_sections_nest_and_keep_code_and_tables(record):
    manual = record(
        "documentation",
        f"""<div><h2>Counting <a href='#c'>¶</a></h2></div><p>{SENTENCE}</p>
            <div><h3>Running</h3></div><pre>count --all\n    --quiet</pre>
            <div><h2>Options</h2></div><p>{SENTENCE}</p>
            <table><tr><th>Flag</th><th>Use</th></tr><tr><td>--all</td><td>every moth</td></tr></table>""",
    )
    assert manual.texts("section//title") == ["Counting", "Running", "Options"]
    assert [code.text for code in manual.find("section/section//code")] == ["count --all\n    --quiet"]
    assert manual.texts("section//row[2]/cell") == ["--all", "every moth"]


@pytest.mark.parametrize(
    "form",
    [
        "<h3>{}</h3><p>{}</p>",
        "<dl><dt>{}</dt><dd>{}</dd></dl>",
        "<details><summary>{}</summary><p>{}</p></details>",
        "<div class='item'><div><button aria-expanded='false'>{}</button></div><div hidden>{}</div></div>",
        "<p><b>{}</b> {}</p>",
        "<p>Q: {}<br>A: {}</p>",
    ],
)
def test_questions_are_paired_with_their_answers(record, form):
    pairs = [("Do moths bite?", "No, most of them cannot."), ("When do they fly?", "Mostly on warm nights.")]
    faq = record("faq", "<h1>Questions</h1>" + "".join(form.format(*pair) for pair in pairs))
    questions = [text.removeprefix("Q: ") for text in faq.texts("exchange//question")]
    answers = [text.removeprefix("A: ") for text in faq.texts("exchange//answer")]
    assert list(zip(questions, answers, strict=True)) == pairs


def test_a_question_within_an_answer_opens_no_exchange(record):
    faq = record("faq", "<h3>Do moths bite?</h3><p>Why would they?</p><p>No.</p><h3>Do they sting?</h3><p>No.</p>")
    assert faq.texts("exchange//answer") == ["Why would they? No.", "No."]


def test_a_record_keeps_the_fields_that_stand_in_boilerplate_but_not_its_links(record):
    post = f"<div><footer><a href='/u/ada'>ada</a> May 3, 2021</footer><p>{SENTENCE * 3}</p></div>"
    thread = record("forumThread", f"<h1>Lamps</h1>{post}")
    assert thread.find("post//boilerplate//author")
    [found] = thread.result.record()["modules"]["post"]
    assert (found["author"], found["date"], found.get("link")) == (["ada"], ["2021-05-03"], None)


def test_a_post_may_be_dated_by_a_stamp_that_a_script_fills_in(record):
    post = f"""<div class='post'><p><a href='/user/moth'>moth</a> wrote on
        <a class='timeago' href='/post/1' title='2021-05-03T10:58:44Z'></a></p>
        <div class='content'>{SENTENCE}</div></div>"""
    assert record("forumThread", post * 2).values("post//date") == ["2021-05-03"] * 2


def test_an_author_without_a_profile_heads_the_members_details(record):
    post = f"""<div class='post'><p>2021-05-03</p><dl><dt><b>moth7</b><dd>Registered: 2010-01-02</dl>
        <div class='content'>{SENTENCE}</div></div>"""
    assert record("forumThread", post * 2).texts("post//author") == ["moth7"] * 2


def test_cents_may_be_set_apart_by_markup_alone(record):
    assert record("product", "<h1>Lamp</h1><p>$1,200<sup>50</sup></p>").values("price") == ["1200.50"]


def test_a_note_on_the_stock_may_stand_far_off_if_the_page_declares_the_same(record):
    html = f"""<meta property='product:availability' content='in stock'><h1>Lamp</h1><p>$12</p>
        {"<p>Bright</p>" * 100}<p>In stock</p>"""
    assert record("product", html).values("availability") == ["InStock"]


def test_a_labelled_question_may_be_long_and_go_on_after_its_question_mark(record):
    html = f"<p>Question: Why do moths come? {SENTENCE * 4}</p><p>Answer: For the light.</p>" * 2
    assert record("faq", html).texts("answer") == ["Answer: For the light."] * 2


def test_a_card_that_is_set_twice_is_one_entry(record):
    titles = ["Moths at dusk", "Lamps for traps", "Nets and jars"]
    cards = [f"<div><h3><a href='/{len(title)}{title[0]}'>{title}</a></h3><p>{SENTENCE}</p></div>" for title in titles]
    html = "".join(f"<article>{card * 2}</article>" for card in cards)
    assert record("listing", html).texts("entry//title") == titles
