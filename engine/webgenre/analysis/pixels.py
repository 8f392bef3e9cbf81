"""Tells a photo from a drawing by its colours: a drawing has much background, few shades beside it, and pure hues."""

import io
import warnings

import numpy as np
from PIL import Image

_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "AVIF", "BMP")
_SAMPLE = 128  # pixels on the longer side
_MOST_PIXELS = 12_000_000  # to decode; a JPEG is decoded at an eighth of its width
_MAIN_SHADES = 6  # of 64
_PURE = 150  # between a pixel's strongest and weakest channel
_WEIGHT_OF_PURE, _BORDER = 0.65, 0.83  # from a logistic regression


def image_kind(content: bytes) -> tuple[str | None, int]:
    """`photo` or `drawing`, or None for a file that is damaged or too large; and the number of pixels decoded."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(content), formats=_FORMATS) as image:
            image.draft("RGB", (_SAMPLE, _SAMPLE))
            if (decoded := image.width * image.height) > _MOST_PIXELS:
                return None, 0
            sample = _sample(image)
    except Exception:  # a damaged file surfaces as whatever the format's reader happens to raise
        return None, 0
    colours = (sample >> 4) @ [256, 16, 1]
    is_background = colours == np.bincount(colours).argmax()
    shades = np.bincount(sample[~is_background] @ [77, 150, 29] >> 10, minlength=64)
    in_main_shades = np.sort(shades)[-_MAIN_SHADES:].sum() / max(shades.sum(), 1)
    flatness = is_background.mean() + in_main_shades + _WEIGHT_OF_PURE * (np.ptp(sample, axis=1) > _PURE).mean()
    return "drawing" if flatness > _BORDER else "photo", decoded


def _sample(image: Image.Image) -> np.ndarray:
    """Evenly spread pixels as RGB, on white. They are not averaged, which would add shades."""
    step = max(*image.size, _SAMPLE) / _SAMPLE
    size = max(round(image.width / step), 1), max(round(image.height / step), 1)
    picked = image.resize(size, Image.Resampling.NEAREST).convert("RGBA")
    on_white = Image.alpha_composite(Image.new("RGBA", size, "white"), picked)
    return np.asarray(on_white.convert("RGB"), dtype=int).reshape(-1, 3)
