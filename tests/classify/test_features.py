import math

from webgenre.classify.cues import count_cues, prose_words_of, words_of
from webgenre.classify.features import features_of


def test_words_of_different_languages_share_a_cue():
    assert all(count_cues(words_of(text))["cv"] for text in ("Résumé", "Mein Lebenslauf", "Curriculum Vitae"))


def test_cues_match_phrases_beginnings_and_endings():
    assert count_cues(words_of("a Ph.D. student"))["student"] == 1
    assert count_cues(words_of("Publikationsliste"))["publications"] == 1
    assert count_cues(words_of("Lehrstuhlteam"))["people"] == 1
    assert "student" not in count_cues(words_of("student loans"))


def test_the_host_is_no_feature(evidence):
    one, other = (evidence("<h1>Ada Roe</h1>", f"https://{host}/~roe/") for host in ("uni.example", "roe.host.example"))
    assert features_of(one) == features_of(other)


def test_the_year_is_no_feature(evidence):
    assert features_of(evidence("<p>Written in 1997")) == features_of(evidence("<p>Written in 2024"))


def test_navigation_is_left_out_and_the_text_around_it_is_kept(evidence):
    features = features_of(evidence("<div>before<nav><h2>Publications</h2></nav>after <b>all</b></div>"))
    assert set(features.terms["text"]) == {"before", "after", "all"}
    assert "headings cue publications" not in features.measures


def test_a_page_that_is_all_navigation_is_read_whole(evidence):
    assert "staff" in features_of(evidence("<nav>Staff</nav>")).terms["text"]


def test_found_modules_and_declared_types_are_measures(evidence):
    html = '<script type="application/ld+json">{"@type": "JobPosting"}</script><p>Join us'
    measures = features_of(evidence(html, found={"labAnimal": 2})).measures
    assert measures["found labAnimal"] > 0
    assert measures["declared type jobposting"] == 1


def test_the_first_role_is_the_owners(evidence):
    measures = features_of(evidence("<p>I am a PhD student, advised by Professor Ada Roe.")).measures
    assert [name for name in measures if name.startswith("first role") and "(" not in name] == [
        "first role cue student"
    ]


def test_a_users_entry_page_is_told_from_the_pages_below_it(evidence):
    def is_root(path):
        return features_of(evidence("<p>Hello", f"https://uni.example/{path}")).measures["URL is a user's root"]

    assert all(map(is_root, ["~roe/", "~roe/roe.html", "users/roe/index.html"]))
    assert not any(map(is_root, ["~roe/cats.html", "", "index.html"]))


def test_prose_is_split_at_signs_of_any_script_and_loses_its_numbers():
    assert prose_words_of("„Größe“ – l’été\xa0(2024), a_b") == ["größe", "l", "été", "a", "b"]


def test_the_menu_entries_for_the_page_and_its_parent_say_what_it_is(evidence):
    html = '<nav><a href="/a/">Research</a> <a href="/a/b/index.html">Lehre</a> <a href="/c/">CV</a></nav><p>Owls'
    measures = features_of(evidence(html, "https://uni.example/a/b/")).measures
    assert {"URL menu cue teaching", "URL parent cue research"} <= measures.keys()
    assert "URL menu cue cv" not in measures


def test_a_role_also_counts_by_the_pages_era(evidence):
    old, recent = (features_of(evidence(f"{head}<p>A postdoc")).measures for head in ("", "<meta name=viewport>"))
    assert "first role cue postdoc (old page)" in old
    assert "first role cue postdoc (recent page)" in recent


def test_a_list_of_records_is_told_from_prose_with_a_few(evidence):
    references = "<h2>Publications</h2><ul>" + "".join(
        f"<li>Roe, A. and Poe, K. ({year}). Letters and their readers. Journal of Old Texts, 12(3), 45–67."
        for year in (2018, 2019, 2020)
    )
    prose = "<p>I study old letters, and I like to walk in the hills when the archive is closed. " * 10
    alone, amid = (features_of(evidence(html)).measures for html in (references, prose + references))
    assert alone["publication records"] == amid["publication records"] == math.log1p(3)
    assert alone["share of publication records"] > 3 * amid["share of publication records"]
    assert alone["length beside the records"] < 0.5 < amid["length beside the records"]
