from corpora import ROE, SITE, add, page, stored
from webgenre.corpus import Corpus
from webgenre.corpus.labels import write_label
from webgenre.corpus.writer import open_writer
from webgenre.jobs.corpus import apply_labels, reconvert


def label(folder, engine, url, genre):
    with open_writer(folder, print) as writer:
        apply_labels(writer, engine, write_label(folder, writer.snapshot.find(url).version().page, genre))


def genre_of(folder, url):
    with Corpus(folder).snapshot() as snapshot:
        return snapshot.find(url).entry.genre


def test_a_label_holds_at_once_and_outlasts_new_rules_and_a_new_capture(own_site, engine):
    label(own_site, engine, ROE, "article")
    assert genre_of(own_site, ROE) == "article"
    with open_writer(own_site, print) as writer:
        reconvert(writer, engine, lambda *_: None)
    assert genre_of(own_site, ROE) == "article"
    add(own_site, engine, [page(ROE, SITE[ROE] + "<p>Neu: Falter.")])
    assert genre_of(own_site, ROE) == "article"


def test_a_label_that_is_taken_back_leaves_the_pages_and_their_versions_as_they_were(own_site, engine):
    before = sorted(stored(own_site, all_versions=True))
    label(own_site, engine, ROE, "article")
    label(own_site, engine, ROE, None)
    assert sorted(stored(own_site)) == sorted(stored(own_site, all_versions=True)) == before
