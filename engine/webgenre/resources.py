"""Where webgenre's own files are: the bundled data folders and the user's cache."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent

# A wheel carries the data folders inside the package; a checkout has them at its top level.
_DATA = PACKAGE / "_bundled" if (PACKAGE / "_bundled").is_dir() else PACKAGE.parent.parent
ONTOLOGIES = _DATA / "ontologies"
QUERIES = _DATA / "queries"
SCHEMAS = _DATA / "schemas"


def cache_folder() -> Path:
    """The folder for what can be fetched or compiled again. It may not exist yet."""
    return Path(os.environ.get("WEBGENRE_CACHE") or platformdirs.user_cache_dir("webgenre"))
