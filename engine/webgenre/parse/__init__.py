"""From a page's bytes to text (`encoding`), and from text to XHTML (`parse`)."""
