"""The web page and the HTTP API: a thin adapter over `Collection`."""
