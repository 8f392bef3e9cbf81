"""From files, folders and archives to pages."""
