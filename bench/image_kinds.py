"""How often analysis tells photos from drawings, in folders of each: as they are, and scaled down as JPEG and GIF."""

import argparse
import io
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from webgenre.analysis.pixels import image_kind

SUFFIXES = (".jpg", ".png", ".gif", ".pgm")


def forms(path: Path) -> Iterator[tuple[str, bytes]]:
    with Image.open(path) as image:
        if min(image.size) <= 48 or (image.format != "JPEG" and image.width * image.height > 4e6):
            return
        image.draft("RGB", (240, 240))
        small = image.convert("RGBA")
    if path.suffix != ".pgm":
        yield "as it is", path.read_bytes()
    small.thumbnail((240, 240))
    small = Image.alpha_composite(Image.new("RGBA", small.size, "white"), small).convert("RGB")
    for form in ("JPEG", "GIF"):
        small.save(file := io.BytesIO(), form)
        yield form, file.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photo", type=Path, nargs="+", required=True, metavar="DIR")
    parser.add_argument("--drawing", type=Path, nargs="+", required=True, metavar="DIR")
    parser.add_argument("--each", type=int, default=100, help="the most images from one folder")
    arguments = parser.parse_args()
    for kind in ("photo", "drawing"):
        for folder in getattr(arguments, kind):
            paths = sorted(path for path in folder.rglob("*") if path.suffix in SUFFIXES and not path.is_symlink())
            tried, right = Counter(), Counter()
            for path in random.Random(0).sample(paths, min(arguments.each, len(paths))):
                for form, content in forms(path):
                    tried[form] += 1
                    right[form] += image_kind(content)[0] == kind
            print(f"{kind:9}{folder.name:16}", *(f"{form} {right[form]}/{tried[form]}" for form in tried), sep="   ")


if __name__ == "__main__":
    main()
