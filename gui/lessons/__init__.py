"""Playing lessons, and making one's own."""
