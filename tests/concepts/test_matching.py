import pytest

from webgenre.commands.options import chosen_vocabulary
from webgenre.concepts import Finder, load_vocabulary, read_question
from webgenre.languages.lexicon import read_lexicon

WORDS = """
:places skos:prefLabel "Städte"@de , "cities"@en .
:essen skos:prefLabel "Essen"@de ; skos:broader :places .
:turkey skos:prefLabel "Turkey"@en ; skos:broader :places .
:money skos:prefLabel "Finanzwesen"@de .
:bank skos:prefLabel "Bank"@de , "bank"@en ; skos:broader :money .
:credit skos:prefLabel "Kredit"@de ; skos:broader :money .
:rate skos:prefLabel "Fester Wechselkurs"@de , "fixed exchange rate"@en .
:exchange skos:prefLabel "Wechselkurs"@de , "exchange rate"@en .
:furniture skos:prefLabel "Möbel"@de .
:bench skos:prefLabel "Bank"@de ; skos:broader :furniture .
:table skos:prefLabel "Tisch"@de ; skos:broader :furniture .
:learning skos:prefLabel "learning"@en .
:children skos:prefLabel "Kinder"@de , "children"@en .
:gift skos:prefLabel "gift"@en .
:it skos:prefLabel "IT"@en ; skos:altLabel "The"@en , "Die"@de , "C++" , "R&D" , "e-mail"@en .
:linguistics skos:prefLabel "Sprachwissenschaft"@de ; skos:altLabel "Computerlinguistik"@de , "machine translation"@en .
:calculus skos:prefLabel "Analysis"@de , "calculus"@en .
:worker skos:prefLabel "Arbeiter"@de .
:boys skos:prefLabel "Jungen"@de .
:mercury skos:prefLabel "Merkur (Planet)"@de . :god skos:prefLabel "Merkur (Gott)"@de .
"""


@pytest.fixture
def words(write):
    return load_vocabulary([write(WORDS)])


def test_the_example_of_the_thesis_gets_its_two_paths(history, abstract):
    topics = abstract(history, "In Neustrelitz saßen die Landesherren.").topics
    assert {(topic.words, ":".join(topic.paths[0])) for topic in topics} == {
        (("Neustrelitz",), "stadt:land:region:geschichtereignis"),
        (("Landesherren",), "herrscher:herrschaftsform:politik:geschichtereignis"),
    }


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Eisenbahnlinien", "wirtschaft"),
        ("EISENBAHNLINIE", "wirtschaft"),
        ("Haupteisenbahnlinien", "wirtschaft"),
        ("Herzog", "herrscher"),
        ("mecklenburgische", "land"),
        ("Mecklenburg-Schwerin", "land"),
        ("Güstrows", "stadt"),
        ("Guestrow", "stadt"),
        ("Gu\u0308strow", "stadt"),
        ("Schweriner", "stadt"),
        ("Künstlern", "kuenstler"),
    ],
)
def test_a_form_need_not_be_listed(history, found, text, name):
    assert found(history, f"Es geht um {text} und mehr.") == {name: [text]}


@pytest.mark.parametrize(
    ("language", "text", "names"),
    [
        ("de", "bei festen Wechselkursen", "rate"),
        ("de", "Er ist fest. Wechselkurse schwanken.", "exchange"),
        ("en", "with Fixed Exchange Rates", "rate"),
        ("en", "a fixed-exchange-rate regime", "rate"),
        ("de", "der Kindertisch", "children table"),
        ("de", "die Wechselkursschwankungen", "exchange"),
        ("de", "die Mitarbeiter sind romantisch", ""),
        ("de", "die Computer-Linguistik", "linguistics"),
        ("de", "Sprach- und Literaturwissenschaft", "linguistics"),
        ("de", "Ich arbeite an Machine Translation.", "linguistics"),
        ("de", "Das ist ein Gift.", ""),
        ("de", "Sie lehrt Analysis.", "calculus"),
        ("en", "This is an analysis of the text.", ""),
        ("de", "Hier steht viel.\nThis is a gift for the child.", "gift children"),
        ("en", "She learned it.", ""),
        ("en", "The end", ""),
        ("de", "Die", ""),
        ("en", "Our IT staff", "it"),
        ("en", "I LOVE IT", ""),
        ("en", "written in C++", "it"),
        ("en", "written in C", ""),
        ("en", "our R&D", "it"),
        ("en", "by email", "it"),
        ("en", "see https://bank.example/gift or gift@bank.example", ""),
    ],
)
def test_phrases_compounds_and_abbreviations_match_and_stop_words_do_not(words, found, language, text, names):
    assert set(found(words, text, language)) == set(names.split())


@pytest.mark.parametrize(
    ("language", "text", "names"),
    [
        ("de", "Sie wohnt in Essen.", "essen"),
        ("de", "Essen liegt an der Ruhr.", "essen"),
        ("de", "Heute wollen wir essen.", ""),
        ("de", "wir essen", ""),
        ("de", "Essen wir heute?", ""),
        ("de", "Das Essen war kalt.", ""),
        ("de", "Junge Leute lachen.", ""),
        ("en", "We flew to Turkey.", "turkey"),
        ("en", "We roasted turkey.", ""),
        ("en", "We bank online.", ""),
        ("de", "Die Bank gibt einen Kredit.", "bank credit"),
        ("de", "Die Bank steht am Tisch.", "bench table"),
        ("de", "Die Bank ist alt.\nSie gehört zu den Möbeln.", "bench furniture"),
        ("de", "Der Merkur ist ein kleiner Planet.", "mercury"),
    ],
)
def test_ambiguity_is_settled_by_case_context_and_neighbours(words, found, language, text, names):
    assert set(found(words, text, language)) == set(names.split())


def test_a_lexicon_s_city_is_no_verb_and_no_meal(history, found):
    assert found(history, "Wir essen. Das Essen schmeckt.") == {}
    assert found(history, "Wir essen in Essen.") == {"stadt": ["Essen"]}


def test_each_line_may_have_its_own_sense_and_undecided_rivals_share_the_weight(words, found, abstract):
    assert found(words, "Banken geben Kredite.\nDie Bank am Tisch.").items() >= {"bench": ["Bank"]}.items()
    bank, bench = abstract(words, "Die Bank").topics
    assert bank.weight == bench.weight < abstract(words, "Der Tisch").topics[0].weight


def test_a_large_vocabulary_takes_a_vague_word_only_beside_its_neighbours(write, found):
    filler = "".join(f':n{number} skos:prefLabel "n{number}" .' for number in range(1000))
    path = write(filler + ':i skos:prefLabel "interest"@en ; skos:related :m . :m skos:prefLabel "mortgage"@en .')
    vocabulary = load_vocabulary([path])
    assert found(vocabulary, "It is of interest.", "en") == {}
    assert set(found(vocabulary, "The interest on a mortgage", "en")) == {"i", "m"}


def test_a_concept_or_a_form_can_be_excluded(tables, found):
    def without(**options):
        text = "Der Stand der Stände in Mecklenburg-Schwerin, den Essener Hof und Güstrows Lage"
        return found(load_vocabulary(tables[:1], tables[1:], **options), text)

    assert without()["wirtschaft"] == ["Stand", "Stände"]
    assert without(excluded_forms=["stand"])["wirtschaft"] == ["Stände"]
    assert without(excluded_forms=["Güstrow", "Essener Hof"]).keys() == {"wirtschaft", "land"}
    assert without(excluded_forms=["Essen"])["stadt"] == ["Güstrows"]
    remaining = without(excluded_concepts=["land"])
    assert (remaining.keys(), remaining["stadt"]) == ({"wirtschaft", "stadt"}, ["Essener", "Güstrows"])


def test_exclusions_may_stand_in_a_file_as_a_spreadsheet_saves_it(tables, found, tmp_path):
    (tmp_path / "forms.csv").write_bytes('# no towns\r\nGüstrow;\r\n\r\n"Essener Hof";\r\n'.encode("cp1252"))
    choice = chosen_vocabulary(tables[:1], tables[1:], ["land"], [f"@{tmp_path / 'forms.csv'}", "Schwerin"])
    text = "Von Güstrow über Schwerin und Neustrelitz zum Essener Hof in Mecklenburg-Schwerin"
    assert found(choice.finder().vocabulary, text) == {"stadt": ["Neustrelitz"]}


def test_a_user_s_language_folder_reaches_the_matching(write, found):
    files = [write(':town a skos:Concept ; skos:prefLabel "kaupunki"@fi .')]
    assert found(load_vocabulary(files), "kaupunkikin", "fi") == {}
    with read_lexicon([write('InflectionEnding = "kin"', "fi.toml")]).in_use():
        assert found(load_vocabulary(files), "kaupunkikin", "fi") == {"town": ["kaupunkikin"]}


def test_a_question_is_read_in_a_further_language_only_if_that_finds_its_concepts(write):
    finder = Finder(load_vocabulary([write(':town a skos:Concept ; skos:prefLabel "town"@en , "ville"@fr .')]))
    french, english = (read_question(typed, finder, ()) for typed in ("les villes", "son towns"))
    assert (french.language, french.words, english.language, english.words) == ("fr", (), "en", ("son",))
    assert french.concepts == english.concepts == (("https://example.org/v#town",),)
