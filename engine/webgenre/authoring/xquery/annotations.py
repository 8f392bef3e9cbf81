"""The names that analysis and a vocabulary give. A test holds them against `docs/annotation.md`."""

ELEMENTS = frozenset("section list item block line pair sentence span thing property concept".split())
ATTRIBUTES = frozenset(
    """TagGroup Words Elements TotalLinkCount WordShare ElementShare LinkDensity Position Main Line Item
    NumberOfListItems Marker Level Label Layout Code FontScale Emphasis Hidden Unseen Width Height LinkType Target
    Email Phone Shell Name Tag Data Language Url Encoding Version Type Source Kind Value Disguised End Currency Score
    Partial Concepts Id Title Names Covers""".split()
)
VALUES = {
    "TagGroup": frozenset("block inline list heading interactive separator banner icon".split()),
    "LinkType": frozenset("internal samedomain external mail phone script other".split()),
    "Marker": frozenset("bullet number image break repeated row".split()),
    "Kind": frozenset(
        "email phone date day year time number price doi name honorific organisation street postalCode city".split()
    ),
}
