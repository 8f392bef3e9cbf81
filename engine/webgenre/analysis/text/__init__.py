"""What can be seen in plain text: its language, its sentences, and spans such as dates, addresses and names."""

from webgenre.analysis.text.finder import SpanFinder
from webgenre.analysis.text.language import detect_language, language_notes
from webgenre.analysis.text.sentences import find_sentences
from webgenre.analysis.text.span import Span

__all__ = ["Span", "SpanFinder", "detect_language", "find_sentences", "language_notes"]
