"""A PDF file → HTML: its lines (`text`), without running heads (`margins`), in reading `order`, as `blocks`."""
