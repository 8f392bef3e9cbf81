"""From files and archives to pages (`read`), from bytes to text (`encoding`), and from text to XHTML (`parse`)."""
