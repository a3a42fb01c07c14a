"""Dealing safely with what lies outside: files, the network, terminals and spreadsheets."""
