"""Starting the window, the self-test or a report."""
