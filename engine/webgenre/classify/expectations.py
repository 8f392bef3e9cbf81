"""What a cue says about the genre before any page has been seen. Training starts here, and is drawn back here.

A few sites cannot teach that "Lehre" in a title announces a list of courses; they would teach their own words instead.
"""

from collections.abc import Sequence

import numpy as np

from webgenre.classify.vectors import Floats, Vocabulary

_HOMEPAGES = ("academicHomepage", "studentHomepage", "staffHomepage")

# Cues that name a genre count where a page says what it is.
_NAMING_ZONES = {"label": 1.5, "URL end": 1.2, "URL menu": 1.0, "title": 0.5, "headline": 0.5, "opening": 0.2}
_NAMES = {
    "about": _HOMEPAGES,
    "contact": ("contactPage",),
    "course": ("course",),
    "cv": ("cv",),
    "docs": ("documentation",),
    "event": ("event",),
    "events": ("listing",),
    "exercise": ("page",),
    "faq": ("faq",),
    "job": ("jobPosting",),
    "legal": ("page",),
    "missing": ("page",),
    "news": ("listing",),
    "people": ("staffList",),
    "programme": ("page",),
    "project": ("project",),
    "projects": ("listing",),
    "publications": ("publicationList",),
    "service": ("service",),
    "talks": ("publicationList",),
    "teaching": ("courseList",),
}

# Cues for what a genre typically holds count anywhere in the main text.
_HOLDING_ZONES = {"first role": 1.2, "self-description": 1.2, "headings": 0.5, "opening": 0.5, "text": 0.35}
_HOLDS = {
    "advised": ("studentHomepage",),
    "associate": ("academicHomepage", "staffHomepage"),
    "career": ("cv",),
    "citation": ("publicationList",),
    "courseParts": ("course",),
    "eventParts": ("event",),
    "forumParts": ("forumThread",),
    "funding": ("project",),
    "interests": ("academicHomepage", "studentHomepage"),
    "jobParts": ("jobPosting",),
    "postdoc": ("academicHomepage", "staffHomepage"),
    "productParts": ("product",),
    "professor": ("academicHomepage",),
    "self": _HOMEPAGES,
    "shopParts": ("collection",),
    "staff": ("staffHomepage",),
    "student": ("studentHomepage",),
    "term": ("course", "courseList"),
}

# A folder names the genre of the pages in it.
_FOLDER_ZONES = {"URL folder": 1.2, "URL parent": 0.5}
_FOLDERS = {
    "docs": ("documentation",),
    "events": ("event",),
    "forum": ("forumThread",),
    "job": ("jobPosting",),
    "news": ("article", "event"),
    "people": _HOMEPAGES,
    "project": ("project",),
    "projects": ("project",),
    "research": ("project",),
    "teaching": ("course",),
}


def expected_weights(vocabulary: Vocabulary, genres: Sequence[str]) -> Floats:
    """A row for each measure and a column for each genre. A genre not named above starts from zero."""
    weights = np.zeros((len(vocabulary.measures), len(genres)), dtype=np.float32)
    for row, measure in enumerate(vocabulary.measures):
        zone, _, cue = measure.partition(" cue ")
        for zones, suggestions in ((_NAMING_ZONES, _NAMES), (_HOLDING_ZONES, _HOLDS), (_FOLDER_ZONES, _FOLDERS)):
            weights[row] += [zones.get(zone, 0) * (genre in suggestions.get(cue, ())) for genre in genres]
    return weights * vocabulary.spread[:, None]
