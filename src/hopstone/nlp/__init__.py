"""One document to its sentences, mentions, graphs and facts. Nothing here knows of a store."""
