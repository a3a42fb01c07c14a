"""The routes, a module for each subject. Each only calls `Collection`."""
