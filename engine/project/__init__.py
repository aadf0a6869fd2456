"""The document, its file format, examples and lessons."""
