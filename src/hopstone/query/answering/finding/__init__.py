"""One simple question to its candidates, from facts, graphs and the reader, each with a probability."""
