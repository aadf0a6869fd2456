"""Opening, saving and recovering the user's work."""
