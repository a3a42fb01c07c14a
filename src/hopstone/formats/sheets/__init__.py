"""Workbooks as grids whose cells read as they are shown."""
