"""A private BaseX: finding it, running it, storing documents in it and querying them."""

from webgenre.basex.connection import Access, Connection
from webgenre.basex.databases import attach, segment, store
from webgenre.basex.installation import Jar, find_jar, find_java
from webgenre.basex.server import Server

__all__ = ["Access", "Connection", "Jar", "Server", "attach", "find_jar", "find_java", "segment", "store"]
