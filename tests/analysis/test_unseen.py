import pytest

from webgenre.model.page import Origin, Page

PROSE = "<p>Moths of the river meadows were counted on forty nights, always at the same three lamps.</p>"
MATHML = "<math><semantics><mrow><mi>n</mi><mo>=</mo><mn>42</mn></mrow><annotation>n=42</annotation></semantics></math>"
SCRIPT = "<script src=app.js></script>"


@pytest.mark.parametrize(
    "address",
    [
        "fink@<span style='display:none'>nospam.</span>uni.example",
        "fink@<span hidden id=x>remove this</span>uni.example",
        "fink<div style='display: none'>null</div>@uni.example",
        "<b style='visibility:hidden'>trap.</b>fink@uni.example",
        "fink@uni.example<font style='font-size:0'>.invalid</font>",
        "fink@<span style='position:absolute;left:-9999px'>x</span>uni.example",
        "fink@<span style='opacity:0;width:0'>x</span>uni.example",
        "fink@<span class=d-none>x</span>uni.example",
        "<style>@media (min-width: 1px) {.a b {display: none}}</style><span class=a>fink@<b>x</b>uni.example</span>",
        "<span style='unicode-bidi:bidi-override;direction:rtl'>elpmaxe.inu@knif</span>",
        "<bdo dir=rtl>elpmaxe.<b>inu</b>@knif</bdo>",
        "fi&zwnj;nk@&lrm;uni.example",
        "<i class=material-icons>email</i>fink@uni.example",
        "<mat-icon>mail_outline</mat-icon>fink@uni.example",
        "<style>.m { font-family: 'Material Symbols Rounded' }</style><span class=m>mail</span>fink@uni.example",
        "<span class=icon aria-hidden=true>mail</span>fink@uni.example",
        "<span class=sr-only>Address</span>fink@uni.example",
        "fink@uni.example <a href='mailto:trap@uni.example' hidden>trap@uni.example</a>",
        "<script>write()</script><noscript>fink@uni.example</noscript>",
    ],
)
def test_an_address_is_what_its_reader_sees(see, address):
    page = see(f"<div>Write to {address}</div>")
    assert page("//body") == ["Write to fink@uni.example"]
    assert page("//@h:Value | //@h:Email") == ["fink@uni.example"]


@pytest.mark.parametrize(
    "formula",
    [
        MATHML,
        f"<span class=katex-mathml>{MATHML}</span><span class=katex-html aria-hidden=true>n=42</span>",
        f"<span style='display:none'>{MATHML}</span><img alt='n=42' aria-hidden=true>",
        f"<mjx-math aria-hidden=true>n=42</mjx-math><mjx-assistive-mml>{MATHML}</mjx-assistive-mml>",
        "<span class=MathJax_Preview>n=42</span><span class=MathJax><nobr aria-hidden=true>n=42</nobr>"
        f"<span class=MJX_Assistive_MathML>{MATHML}</span></span><script type=math/tex>n=42</script>",
        "<span class=katex><span class=katex-html aria-hidden=true>n=42</span></span>",
    ],
)
def test_a_formula_stands_once(see, formula):
    assert see(f"<p>So {formula} holds.</p>")("//p") == ["So n=42 holds."]


@pytest.mark.parametrize(
    ("html", "seen"),
    [
        ("<ruby>私<rp>(</rp><rt>わたし</rt><rp>)</rp></ruby>は", "私は"),
        ("<h2>Moths<a class=headerlink href=#moths>¶</a></h2>", "Moths"),
        ("<video src=a.mp4>Your browser cannot play this.</video>Moths", "Moths"),
        ("<h2 class=visually-hidden>Main menu</h2>Moths", "Moths"),
        ("Phone<i class=material-icons>call</i>12", "Phone 12"),
        ("<noscript><p>Moths</p></noscript><p>Moths</p>", "Moths"),
    ],
)
def test_other_text_that_no_reader_sees_goes(see, html, seen):
    assert see(f"<body>{html}")("//body") == [seen]


@pytest.mark.parametrize(
    "html",
    [
        "<div role=tabpanel hidden><p>Second tab</p></div>",
        "<div style='display:none'>Second tab</div>",
        "<details><summary>More</summary>Second tab</details>",
        "<p>First <span id=rest style='display:none'>Second tab</span></p>",
        "<p>First <span hidden>Second tab and then the long rest of a text that a click on a link will show</span></p>",
        "<p>First <span class='hidden md:inline'>Second tab</span></p>",
        "<style>b { display: none } @media (width >= 40rem) { b { display: inline } }</style><p>A <b>Second tab</b>",
        "<p><span style='opacity:0'>Second</span> <span style='opacity:0'>tab</span></p>",
        "<p>First <span aria-hidden=true class=icon-text>Second tab</span></p>",
    ],
)
def test_what_a_click_or_a_wide_window_shows_stays(see, html):
    assert "Second tab" in see(html)("//body")[0]


def test_genre_xml_keeps_unseen_text_outside_fields_and_no_other_form_has_it(convert):
    document = convert(
        "<title>Mara Fink</title><h1>Dr. Mara <span hidden>decoy</span>Fink</h1>"
        "<p>E-mail: fink@<span hidden>decoy.</span>uni.example</p><pre class=a>x <i hidden>decoy</i>= 1</pre>",
        genre="academicHomepage",
    )
    assert document.status == "valid"
    assert document.texts("unseen") == ["decoy", "decoy.", "decoy"]
    assert document.texts("identification//name | .//email") == ["Mara Fink", "fink@uni.example"]
    assert "decoy" not in document.result.text() + str(document.result.record())


@pytest.mark.parametrize(
    "notice",
    [
        "<noscript>Please enable JavaScript to see the <a href=c.html>comments</a>.</noscript>",
        "<noscript><div><p>JavaScriptを有効にしてください。</p></div></noscript>",
        "<noscript><h2>Oh</h2><p>Bitte aktivieren Sie JavaScript.</p><p>Danke.</p></noscript>",
        "<div class=no-js-message>This site requires JavaScript.</div>",
    ],
)
def test_a_notice_that_asks_for_javascript_is_unseen(see, notice):
    assert see(PROSE + notice)("//body") == see(PROSE)("//body")


def test_a_thread_in_noscript_is_content_even_where_it_speaks_of_javascript(see):
    post = "<p>Did you enable JavaScript?</p>"
    page = see(f"<body><noscript><h1>Lamps</h1>{PROSE * 3}{post}{PROSE * 3}<p>Best with JavaScript enabled</noscript>")
    assert page("//p[contains(., 'JavaScript')]") == ["Did you enable JavaScript?"]


def test_a_tracking_pixel_does_not_end_the_head(see):
    page = see("<head><noscript><img src=p.gif></noscript><title>Moths</title></head><p>a")
    assert (page("//head/title"), page("//img")) == (["Moths"], [])


def test_a_shadow_root_shows_its_own_content_and_its_slots(see):
    page = see(
        "<x-card><template shadowrootmode=closed><style>b {display: none}</style><h2><slot name=t>Untitled</slot></h2>"
        "<x-box><template shadowrootmode=open><p>in <b>no </b><slot></slot></p></template><slot></slot></x-box>"
        "<p><slot name=u>fallback</slot></p></template>"
        "body<i slot=t>title</i><i slot=none>unslotted</i></x-card><p>and <b>after</b></p>"
    )
    assert page("//body") == ["title in body fallback and after"]


def xhtml(body, head="", start="", media_type="application/xhtml+xml"):
    text = f'{start}<html xmlns="http://www.w3.org/1999/xhtml"><head>{head}</head><body>{body}</body></html>'
    return Page(Origin("page", "page"), text.encode(), {"content-type": media_type})


@pytest.mark.parametrize("media_type", ["application/xhtml+xml", "text/html"])
@pytest.mark.parametrize("head", ['<script src="a.js"/>', "<title/>", "<style />", '<script src="a/b.js" /></script>'])
@pytest.mark.parametrize("body", ["<textarea/><iframe src='a'/><p>One<br/>two</p>", "<p>One&nbsp;two<br>"])
def test_an_empty_tag_does_not_swallow_a_page_that_is_or_claims_to_be_xhtml(see, media_type, head, body):
    assert see(xhtml(body, head, media_type=media_type))("//p") == ["One two"]


def test_xhtml_is_read_as_xml(see):
    page = see(
        xhtml(
            '<p><a id="top"/><b/>&who; <![CDATA[<i> & co]]></p><x:p xmlns:x="http://www.w3.org/1999/xhtml">b</x:p>',
            start='<!DOCTYPE html [<!ENTITY who "Fink">]>',
        )
    )
    assert page("//body") == ["Fink <i> & co b"]
    assert page("//p | //a | //b") == ["Fink <i> & co", "", "", "b"]


@pytest.mark.parametrize(
    "body",
    [
        "<div id=root></div><noscript>You need to enable JavaScript to run this app.</noscript>",
        "<div class=x></div>",
        "<app-root>Loading the site…</app-root>",
        "<nav><a href=/>Home</a></nav><main></main><footer>© 2020 Mara Fink, University of Example</footer>",
        "<h1>{{ person.name }}</h1><p>{{ person.about }}</p>",
        "<p>This site needs JavaScript. Please enable it, and load the page again.</p>",
    ],
)
def test_an_empty_shell_is_invalid_and_says_why(convert, body):
    document = convert(f"<title>Mara Fink</title><body>{body}{SCRIPT}")
    assert document.status == "invalid"
    assert "empty shell" in document.messages[0]


@pytest.mark.parametrize(
    "body", ["<h1>Mara Fink</h1>", "<img src=poster.png>", f"<div id=app></div>{PROSE}", "<a href=cv.pdf><i></i></a>"]
)
def test_a_small_page_with_a_script_is_no_shell(see, body):
    assert not see(body + SCRIPT)("/html/@h:Shell")
