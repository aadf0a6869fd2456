"""The bar at the foot of the window, where the one model is chosen and shown."""
