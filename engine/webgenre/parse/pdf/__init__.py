"""A PDF file → HTML: `glyphs`, as lines of `text`, less the `margins`, in reading `order`, as `blocks`."""
