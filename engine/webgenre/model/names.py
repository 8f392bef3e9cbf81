"""Namespaces, and the groups of HTML elements that more than one stage must agree on."""

XHTML = "http://www.w3.org/1999/xhtml"
ANALYSIS = "urn:webgenre:analysis"
DOCUMENT = "urn:webgenre:document"
CORE = "urn:webgenre:core#"

FORMAT_VERSION = "1"
"""The version of genre XML and of its JSON records. A new genre, optional module or field does not raise it."""

ANNOTATION_VERSION = "2"
"""The `h:Version` of annotated XHTML. Raise it when stored pages would gain from being analysed anew."""

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
LISTS = frozenset({"ul", "ol", "dl", "dir", "menu"})
PREFORMATTED = frozenset({"pre", "xmp", "listing", "plaintext"})
BLOCKS = (
    HEADINGS
    | LISTS
    | PREFORMATTED
    | frozenset(
        """address article aside blockquote body button caption center dd details dialog div dt fieldset figcaption
        figure footer form frame frameset header hgroup hr legend li main marquee nav noframes optgroup option p
        search section select summary table tbody td textarea tfoot th thead tr""".split()
    )
)
"""Elements at whose edges a reader sees a break."""

UNSEEN = "unseen"
"""The element of genre XML for text that the page holds and no reader sees."""

STRUCTURE = frozenset(
    {"text", "heading", "p", "list", "item", "table", "row", "cell", "code", "quote", "image", UNSEEN}
)
"""The elements of genre XML that carry a page's layout rather than a rule's finding."""

MAIN_TEXT = "text"
"""What a user calls the main text when asking for it alone."""

OUTSIDE_MAIN_TEXT = frozenset({"navigation", "boilerplate"})
