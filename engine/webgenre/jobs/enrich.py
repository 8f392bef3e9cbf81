"""Pages → the same pages with their descriptions in their heads: what `webgenre enrich` does in the workers."""

from contextlib import suppress
from dataclasses import dataclass, replace

from webgenre.basex import Access
from webgenre.concepts import Style, enriched, without_block
from webgenre.errors import PageError
from webgenre.exports import Result
from webgenre.jobs.formats import Format, Renderer, Rendering
from webgenre.model.page import Page, Refusal
from webgenre.ontology import Ontology
from webgenre.parse.encoding import is_plain_text
from webgenre.parse.media import print_format
from webgenre.pipeline.stages import Batch, Stages


@dataclass(frozen=True, kw_only=True)
class Enricher(Renderer):
    """Renders as `convert` does with a vocabulary, but for the page's own file."""

    style: Style
    format: Format = "xml"
    redacts: bool = False
    describes: bool = True

    def __call__(self, stages: Stages, batch: Batch, access: Access) -> list[Rendering | Refusal]:
        pages, ontology = list(map(plain, batch)), stages.settings.ontology
        return [
            outcome if isinstance(outcome, Refusal) else self._enriched(page, outcome, ontology)
            for page, outcome in zip(pages, stages.convert(pages, access), strict=True)
        ]

    @property
    def suffix(self) -> str:
        return ".html"

    def _enriched(self, page: Page | Refusal, result: Result, ontology: Ontology) -> Rendering:
        assert isinstance(page, Page)
        return replace(self.render(result, ontology, None), content=enriched(page, result.description(), self.style))


def plain(item: Page | Refusal) -> Page | Refusal:
    """The page as it was before it was enriched, so that its own description is no evidence about it."""
    if isinstance(item, Page):
        if is_plain_text(item):
            return Refusal(item.origin, "skipped", "It is plain text, which has no head to write into.")
        if print_format(item.content):
            return Refusal(item.origin, "skipped", "It is PDF, PostScript or RTF, which has no head to write into.")
        with suppress(PageError):  # analysis reports it
            if (content := without_block(item)) != item.content:
                return replace(item, content=content, annotated=None)
    return item
