"""Training, evaluation and experiments. Only this package may need the lab extra."""
