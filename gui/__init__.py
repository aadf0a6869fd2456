"""The window. It draws and listens; every number comes from `engine`."""
