"""Opening a table from a file, and the preview of how it is read."""
