"""The project file, and lessons."""
