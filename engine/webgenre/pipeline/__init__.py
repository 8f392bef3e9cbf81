"""Joins the stages: read, parse, analyse, store, match, classify, rewrite, validate."""
