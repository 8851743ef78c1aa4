"""Files that people type: their parsing, content files and positions."""
