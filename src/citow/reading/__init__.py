"""Reading what people type: position files and content files."""
