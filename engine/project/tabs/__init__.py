"""What a tab shows of a document, and the edits that only that tab makes."""
