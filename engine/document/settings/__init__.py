"""What each tab remembers. Plain frozen data with defaults, saved in project files."""
