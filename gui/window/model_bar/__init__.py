"""The bar above the tabs, where the one model is chosen and shown."""
