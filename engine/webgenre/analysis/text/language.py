"""A page's text and declared language go in; the language that it is written in comes out."""

import re
from collections import Counter

import turbohtml.detect

from webgenre.languages import language_codes, meanings, per_lexicon, words

SHORTEST_PROSE, LINE_SAMPLE, LEAST_PROSE = 70, 400, 200  # characters
MOST_LINES = 40
SHARE_OF_LINE = 0.18
SHARE_OF_LONG_LINES = 0.15
SHARE_AGAINST_CLAIM = 0.5  # no template declares a language other than English by default
MAJORITY = 0.7

LONGEST_LABEL = 40  # characters
FIRST_LABELS = 12  # the menu and the headline count twice; later labels may be the items of a list
SAMPLE = 3000  # characters
FEW_VOTES = 3.0
CLEAR_LEAD = 2.5
SURE, LIKELY = 0.9, 0.5  # confidences of the trigram detector
SHARE_OF_WORDS = 0.04  # running text in a listed language earns far more votes a word than this
WORDS_FOR_TRIGRAMS = 60  # on fewer, such as a list of names, the trigram detector is sure and wrong

TITLE_WEIGHT = 0.25  # pages in any language quote titles, whose "of" and "de" say little about the page
ENDING_WEIGHT = 0.4  # for pages of headings and lists, which have few function words
SENTENCE_WEIGHT = 0.7  # one sentence has as many telling words as many headings
ENTRY_WEIGHT = 0.5  # references and the titles of talks and courses keep their language on a page in any other
DECLARED_WEIGHT = 1.2

_REFERENCE = re.compile(r"\(\d{4}[a-z]?\)|, [A-Z]\.[ ,]|\d[-–]\d{2,4}\.")
_WORD = re.compile(r"(?<![\w@/.'’-])[^\W\d_]+(?![\w@]|[.-]\w)")
_CODE = re.compile(r"\s*([a-z]{2})(?![a-z])")


def detect_language(text: str, declared: str | None, content: str = "") -> str | None:
    """The ISO 639-1 code of the language in which the page itself speaks: in its prose, or else in its labels.

    `content` is the text that is shown and stands in no menu, header or footer, which a site may not translate.
    Templates declare a language whatever the text is, so `declared` only settles close calls.
    """
    claim = match[1] if (match := _CODE.match((declared or "").lower())) else None
    lines, own = (list(dict.fromkeys(each.splitlines())) for each in (text, content or text))
    if claim and claim not in language_codes():
        return _of_all_words(lines, claim)
    best = _of_own(own, claim) or _of_all_words(lines, claim)
    return _unlisted(own, best) or best


def _of_own(own: list[str], claim: str | None) -> str | None:
    """By the page's prose, or else by its labels if they leave no doubt."""
    prose, rest = _prose([line for line in own if len(line) >= SHORTEST_PROSE])
    for code, amount in prose.most_common(1):
        share = SHARE_OF_LONG_LINES if claim in (None, "en", code) else SHARE_AGAINST_CLAIM
        if amount >= max(LEAST_PROSE, share * (rest + amount), MAJORITY * prose.total()):
            return code
    said = [line for line in _sample(own) if len(line) <= LONGEST_LABEL or _of_sentence(line)]
    (best, most), (_, second) = Counter(_votes(said)).most_common(2)
    is_rich = most >= max(FEW_VOTES, SHARE_OF_WORDS * sum(len(line.split()) for line in said))
    return best if is_rich and most >= CLEAR_LEAD * second else None


def language_notes(language: str | None) -> list[str]:
    if language is None or language in language_codes():
        return []
    return [
        f"The page's language, '{language}', has no word lists, so records may be missing. --ontology can add them."
    ]


def _unlisted(lines: list[str], best: str | None) -> str | None:
    """A language without word lists, by its trigrams: Catalan has the function words of Spanish, and Swedish a few."""
    long = _sample([line[:LINE_SAMPLE] for line in lines if len(line) >= SHORTEST_PROSE])
    is_known = any(map(_of_sentence, long))
    if is_known and best == "en":
        return None
    sample = "\n".join(line for line in long if _is_mostly_lower_case(line.split()))
    if len(sample.split()) < WORDS_FOR_TRIGRAMS:
        return None
    guess = turbohtml.detect.detect_language(sample)
    guessed = meanings("LanguageCode").get(guess.language or "")
    return guessed if guessed not in language_codes() and guess.confidence > (SURE if is_known else LIKELY) else None


def _is_mostly_lower_case(tokens: list[str]) -> bool:
    return sum(token.isalpha() and token.islower() for token in tokens) > MAJORITY * len(tokens)


def _of_script(labels: list[str]) -> str | None:
    """The language of a page whose first labels are in a script other than Latin."""
    first = labels[:FIRST_LABELS]
    foreign = [label for label in first if _WORD.search(label) and not re.search("[A-Za-z]", label)]
    if len(foreign) <= max(2, len(first) / 2):
        return None
    guess = turbohtml.detect.detect_language("\n".join(foreign))
    return meanings("LanguageCode").get(guess.language or "") if guess.script != "Latin" else None


def _prose(lines: list[str]) -> tuple[Counter[str], int]:
    """How many characters are running text in each language, and how many are not."""
    step = len(lines) // MOST_LINES + 1
    amounts: Counter[str] = Counter()
    rest = 0
    for line in lines[::step]:
        if code := _of_sentence(line):
            amounts[code] += len(line) * step
        else:
            rest += len(line) * step
    return amounts, rest


def _of_sentence(line: str) -> str | None:
    """None unless the line is no reference, is rich in function words, and has one that titles seldom hold."""
    if _REFERENCE.search(line, 0, LINE_SAMPLE):
        return None
    tokens = (line[0].lower() + line[1:LINE_SAMPLE]).split()
    best, most = None, max(2, SHARE_OF_LINE * len(tokens))
    for code, weights in _weights().items():
        hits = [weights[token] for token in tokens if token in weights]
        if len(hits) > most and max(hits) > TITLE_WEIGHT:
            best, most = code, len(hits)
    return best


def _of_all_words(lines: list[str], claim: str | None) -> str | None:
    short = [line for line in lines if len(line) <= LONGEST_LABEL]
    labels = _sample(short)
    longer = _sample([line[:LINE_SAMPLE] for line in lines if len(line) > LONGEST_LABEL])
    sentences = [line for line in longer if _of_sentence(line)]
    named, said, quoted = map(_votes, (labels, sentences, [line for line in longer if line not in sentences]))
    votes = {
        code: first + named[code] + SENTENCE_WEIGHT * said[code] + ENTRY_WEIGHT * quoted[code] ** 0.5
        for code, first in _votes(short[:FIRST_LABELS]).items()
    }
    voted = [code for code in votes if votes[code]]
    best = max(voted, key=lambda code: votes[code] * (DECLARED_WEIGHT if code == claim else 1), default=None)
    count = named[best] + said[best] + quoted[best] if best else 0
    sample = "\n".join(labels + longer)
    length = len(sample.split())
    is_listed = claim is None or claim in language_codes()
    if not sentences and named[best or "en"] < FEW_VOTES and is_listed and (code := _of_script(short)):
        return code
    if count >= max(FEW_VOTES, SHARE_OF_WORDS * length) and is_listed:
        return best
    guess = turbohtml.detect.detect_language(sample)
    guessed = meanings("LanguageCode").get(guess.language or "")
    is_sure = guess.confidence > SURE and length >= WORDS_FOR_TRIGRAMS
    if guessed and (guess.script != "Latin" or guessed == claim or (is_sure and guessed not in language_codes())):
        return best if guessed in language_codes() and count > 1 else guessed
    if not is_listed and not (guessed == best and (is_sure or count >= FEW_VOTES)):
        return claim
    return best if count >= 1 else claim or (guessed if is_sure else best)


def _sample(lines: list[str]) -> list[str]:
    """Lines from all over a long text."""
    return lines[:: sum(map(len, lines)) // SAMPLE + 1]


def _votes(lines: list[str]) -> dict[str, float]:
    """The telling words of each language. Repeats count less, and those of title words not at all."""
    counts = Counter(_WORD.findall("\n".join(lines).lower()))
    long_words = [word for word in counts if len(word) > 6]
    votes = {}
    for code, weights in _weights("PageVocabulary").items():
        shared = sorted(weights.keys() & counts.keys())
        votes[code] = sum(counts[word] ** 0.5 if weights[word] == 1 else weights[word] for word in shared)
        if endings := tuple(words("WordEnding", code)):
            votes[code] += ENDING_WEIGHT * sum(word.endswith(endings) for word in long_words) ** 0.8
    return votes


@per_lexicon()
def _weights(*lists: str) -> dict[str, dict[str, float]]:
    """By language, what its function words and those in the further `lists` count."""
    names = ("FunctionWord", "SentenceWord", *lists)
    return {
        code: {word: 1.0 for name in names for word in words(name, code)}
        | dict.fromkeys(words("TitleWord", code), TITLE_WEIGHT)
        for code in language_codes()
    }
