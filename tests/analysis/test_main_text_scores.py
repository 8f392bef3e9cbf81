"""The scores in `h:Main` and `h:Prose`, and the files of the models that give them."""

import numpy as np
import pytest
from lxml import etree

from webgenre.analysis import annotate
from webgenre.analysis.main_text import model
from webgenre.errors import WebgenreError
from webgenre.read.inputs import page_from

MAIN = "{urn:webgenre:analysis}Main"
PROSE = "{urn:webgenre:analysis}Prose"
PAGE = """<nav id='menu'><ul><li><a href='/'>Home</a><li><a href='/shop'>Shop</a><li><a href='/in'>Log in</a></ul></nav>
    <main><h1>Moths</h1><p id='prose'>We set the light trap under the old pear tree, and by dawn it held more moths
    than we had ever counted in May. Most of them were common species.</p></main><footer id='end'>© Club</footer>"""


def scored(html):
    return etree.fromstring(annotate(page_from(html)).xhtml).findall(f".//*[@{MAIN}]")


def test_prose_scores_above_the_border_and_its_frame_below():
    scores = {block.get("id"): float(block.get(MAIN)) for block in scored(PAGE)}
    assert max(scores["menu"], scores["end"]) < 0.5 < scores["prose"]


def test_a_headline_is_main_text_but_no_prose():
    blocks = {etree.QName(block).localname: block for block in scored(f"<title>Moths</title>{PAGE}")}
    assert float(blocks["h1"].get(PROSE, 0)) < 0.5 < float(blocks["h1"].get(MAIN))
    assert float(blocks["p"].get(PROSE)) > 0.5
    assert PROSE not in blocks["nav"].attrib


def test_a_block_has_the_highest_score_of_its_parts():
    blocks = [block for block in scored(PAGE) if block.findall(f"*[@{MAIN}]")]
    assert len(blocks) > 2
    for block in blocks:
        assert float(block.get(MAIN)) == max(float(part.get(MAIN, 0)) for part in block)


@pytest.mark.parametrize("html", ["x", "<footer>©2024</footer>", "<p style='font-size:0'>a", "<p>漢字</p>" * 3])
def test_the_best_line_of_any_page_reaches_the_border(html):
    body = scored(html)[0]
    assert min(float(body.get(MAIN)), float(body.get(PROSE))) >= 0.5


def test_a_page_without_text_has_no_scores():
    assert scored("<body><img src='moth.png'></body>") == []


def test_the_border_sinks_where_no_line_is_likely():
    words = np.array([10.0, 10.0, 10.0])
    assert (model.centred(np.array([0.3, 0.25, 0.01]), words) >= 0.5).tolist() == [True, True, False]
    assert (model.centred(np.array([0.99, 0.25, 0.01]), words) >= 0.5).tolist() == [True, False, False]


@pytest.mark.parametrize(("kind", "path"), [(model.Model, model.BUNDLED), (model.ProseModel, model.BUNDLED_PROSE)])
def test_a_model_is_saved_as_it_was_loaded(tmp_path, kind, path):
    kind.load(path).save(tmp_path / "weights.npz")
    assert (tmp_path / "weights.npz").read_bytes() == path.read_bytes()


def test_a_model_of_another_format_is_refused(tmp_path):
    np.savez(tmp_path / "weights.npz", version=model.VERSION + 1)
    with pytest.raises(WebgenreError, match="Rebuild it"):
        model.Model.load(tmp_path / "weights.npz")
