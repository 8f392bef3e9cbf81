import io

import numpy as np
import pytest
from PIL import Image, ImageDraw

from webgenre.analysis.pixels import image_kind
from webgenre.read.inputs import read_pages


def saved(image, form):
    file = io.BytesIO()
    image.save(file, form)
    return file.getvalue()


def photo(form="JPEG"):
    """Soft light with some grain."""
    random = np.random.default_rng(1)
    light = Image.fromarray(random.integers(20, 230, (6, 5), dtype=np.uint8)).resize(
        (150, 180), Image.Resampling.BICUBIC
    )
    pixels = np.asarray(light)[..., None] * [1, 0.85, 0.7] + random.normal(0, 4, (180, 150, 3))
    return saved(Image.fromarray(pixels.clip(0, 255).astype(np.uint8)), form)


def drawing(form="PNG"):
    image = Image.new("RGB", (150, 180), "lightgrey")
    ImageDraw.Draw(image).ellipse((40, 20, 110, 100), "grey")
    ImageDraw.Draw(image).rectangle((20, 110, 130, 180), "navy")
    return saved(image, form)


@pytest.mark.parametrize("form", ["JPEG", "PNG", "GIF", "WEBP"])
def test_pixels_tell_a_photo_from_a_drawing_in_any_format(form):
    assert (image_kind(photo(form))[0], image_kind(drawing(form))[0]) == ("photo", "drawing")


def test_a_damaged_or_huge_image_has_no_kind():
    assert image_kind(photo("PNG")[:200]) == image_kind(saved(Image.new("1", (4000, 4000)), "PNG")) == (None, 0)


@pytest.fixture
def converted(tmp_path, harness):
    def convert(html, genre):
        for name, content in {"1.png": photo("PNG"), "2.png": photo("PNG"), "3.jpg": drawing("JPEG")}.items():
            (tmp_path / name).write_bytes(content)
        (tmp_path / "index.html").write_text(html)
        [document] = harness.convert_all(read_pages([tmp_path], base_url="https://uni.example/"), genre=genre)
        assert document.status == "valid", document
        return document

    return convert


def test_the_owner_s_portrait_is_the_photo_near_the_name(converted):
    html = "<img src=3.jpg alt='Ada Roe'><h1>Ada Roe</h1><img src=1.png><p>I study lists.<img src=2.png>"
    assert converted(html, "academicHomepage").find("portrait[@owner]/@src") == ["https://uni.example/1.png"]


def test_a_listed_person_has_the_photo_on_their_card_but_not_a_stand_in(converted):
    staff = [("1.png", "Ada Roe", "Professor"), ("3.jpg", "Ben Poe", "Lecturer"), ("2.png", "Clara Fink", "Secretary")]
    card = "<div class=card><div><img src={}></div><div><h3>{}</h3><p>{}</p></div></div>"
    document = converted("<h1>Staff</h1>" + "".join(card.format(*each) for each in staff), "staffList")
    photos = ["https://uni.example/1.png", "https://uni.example/2.png"]
    assert [person.get("portrait") for person in document.find("person")] == [photos[0], None, photos[1]]
    assert document.find("portrait/@src") == photos
