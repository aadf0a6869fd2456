"""The document, each tab's settings, edits of it, and the bundled examples."""
