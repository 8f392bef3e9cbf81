import shutil
from dataclasses import replace

import pytest
import zstandard

from command_line import files
from corpora import ROE, add, corpus, note, stored
from webgenre.corpus import Corpus, samples
from webgenre.corpus.search import search
from webgenre.corpus.writer import open_writer
from webgenre.errors import CorpusError, UsageError
from webgenre.jobs.corpus import reconvert, verify
from webgenre.read.inputs import read_pages

MOTHS = """
    ex:Moth a owl:Class ; rdfs:subClassOf wg:Module ; wg:element "moth" ;
        wg:rule [ wg:match "//h1[contains(., 'Falter')]" ; wg:priority 900 ] .
    ex:MothPage a owl:Class ; wg:element "mothPage" ; rdfs:subClassOf wg:Article ;
        wg:condition "contains((//title)[1], 'Falter')" .
"""


def segments(folder):
    with Corpus(folder).snapshot() as snapshot:
        return [segment.folder for segment in snapshot.segments]


def found(folder, words):
    with Corpus(folder).snapshot() as snapshot:
        return [(hit.page.entry.url, hit.score) for hit in search(snapshot, words).hits()]


def verified(folder, engine, **options):
    with open_writer(folder, print, restore=True) as writer:
        return list(verify(writer, lambda: engine, **options))


def spoil(file, at=0.5):
    content = bytearray(file.read_bytes())
    content[int(len(content) * at)] ^= 0xFF
    file.write_bytes(content)


def test_removing_leaves_no_trace_of_any_version(folder, engine):
    add(folder, engine, [note(1, "Zyxwvut was here."), note(2), note(3)])
    add(folder, engine, [note(1, "Zyxwvut has left."), note(2, "Changed.")])
    with Corpus(folder).snapshot() as snapshot:
        gone = snapshot.find(note(1).origin.url).entry.id
        samples.keep(folder, samples.draw(snapshot, "all", 3))
    assert corpus("remove", folder, note(1).origin.url).stdout == "Removed 1 page.\n"
    assert [content for _, content, _ in stored(folder)] == [note(3).content, note(2, "Changed.").content]
    for name, content in files(folder).items():
        if name.endswith(".zst"):
            content = zstandard.ZstdDecompressor().decompressobj(read_across_frames=True).decompress(content)
        assert not any(trace in content.lower() for trace in (b"zyxwvut", b"notes/1", gone.encode())), name


def test_an_unknown_page_stops_a_removal_before_it_begins(own_site):
    before = files(own_site)
    with pytest.raises(UsageError, match=r"has no page https://uni\.example/none"):
        corpus("remove", own_site, ROE, "https://uni.example/none")
    assert files(own_site) == before


def test_compacting_keeps_pages_versions_order_and_scores(own_site, engine):
    add(own_site, engine, [note(1, "A museum."), note(1, "Two museums.")], segment_pages=1)
    before = stored(own_site), stored(own_site, all_versions=True), found(own_site, "Museum")
    assert corpus("compact", own_site).stdout == "4 segments before, 1 now.\n"
    assert (stored(own_site), stored(own_site, all_versions=True), found(own_site, "Museum")) == before
    assert list((own_site / "segments").iterdir()) == segments(own_site)


def test_a_reader_keeps_its_segments_until_it_is_done(own_site, engine):
    with Corpus(own_site).snapshot() as snapshot:
        with open_writer(own_site, print) as writer:
            writer.compact(engine.access)
        assert search(snapshot, "Museum").total == 5
    with open_writer(own_site, print):
        assert list((own_site / "segments").iterdir()) == segments(own_site)


@pytest.mark.parametrize("name", ["words-1.sqlite", "pages/tbl.basex", "catalogue.sqlite", "seal.json"])
def test_verify_rebuilds_a_damaged_segment(own_site, site, engine, name):
    spoil(segments(own_site)[0] / name)
    (finding,) = verified(own_site, engine)
    assert finding.is_mended
    assert stored(own_site) == stored(site)
    assert found(own_site, "Museum") == found(site, "Museum")
    assert verified(own_site, engine) == []


def test_the_originals_alone_rebuild_a_page_with_its_frames_and_styles(folder, engine, tmp_path):
    saved = tmp_path / "saved"
    saved.mkdir()
    (saved / "a.html").write_text('<frameset><frame src="b.html"></frameset>')
    (saved / "b.html").write_text("<p>Inside the frame.")
    add(folder, engine, read_pages([saved / "a.html"]))
    before = stored(folder)
    shutil.rmtree(saved)
    for part in segments(folder)[0].iterdir():
        if part.name != "originals.zst":
            shutil.rmtree(part) if part.is_dir() else part.unlink()
    with pytest.raises(CorpusError, match="corpus verify"):
        stored(folder)
    assert corpus("verify", folder).exit_code == 0
    assert stored(folder) == before
    assert "Inside the frame." in before[0][2]


def test_lost_originals_are_named_and_only_dropped_on_request(own_site, site, engine):
    spoil(segments(own_site)[0] / "originals.zst", at=0.05)
    before = files(own_site)
    refused = corpus("verify", own_site)
    assert (refused.exit_code, files(own_site)) == (1, before)
    assert f"The originals of 1 of its pages are lost.\n  {ROE}\n" in refused.stdout
    assert [each.is_mended for each in verified(own_site, engine, accept_loss=True)] == [True]
    assert stored(own_site) == stored(site)[1:]


def test_a_damaged_manifest_is_restored_from_its_copy(own_site, site):
    spoil(own_site / "manifest.json")
    with pytest.raises(CorpusError, match="corpus verify"):
        stored(own_site)
    assert corpus("verify", own_site).exit_code == 0
    assert stored(own_site) == stored(site)


def test_converting_needs_no_original(own_site, site, engine, monkeypatch):
    monkeypatch.setattr("webgenre.pipeline.stages.annotate", None)
    pairs = []
    with open_writer(own_site, print) as writer:
        reconvert(writer, engine, lambda *pair: pairs.append(pair))
        reconvert(writer, engine, lambda *pair: pairs.append(pair), resume=True)
    assert len(pairs) == 6
    assert all(replace(new, page=old.page) == old for old, new in pairs)
    assert found(own_site, "Museum") == found(site, "Museum")


def test_new_rules_are_applied_searched_and_remembered(own_site, ontology):
    rules = ontology(MOTHS)
    assert corpus("convert", own_site, "--ontology", rules).stdout == "6 pages converted, of which 1 changed.\n"
    assert (
        '"genre": "mothPage"'
        in corpus("search", own_site, "Falter", "--genre=article", "--module=moth", "--json").stdout
    )
    assert '"moth": [' in corpus("show", own_site, "https://www.museum.example/falter", "--format", "jsonl").stdout
    rules.unlink()
    assert "<mothPage" in corpus("show", own_site, "https://www.museum.example/falter").stdout
    with pytest.raises(UsageError, match=r"own\.ttl, which is gone"):
        corpus("convert", own_site)
