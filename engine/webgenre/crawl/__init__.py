"""Crawls web sites, from start URLs to a WARC file."""
