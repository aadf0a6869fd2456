"""The open document with its undo history, and the worker that keeps the window free."""
