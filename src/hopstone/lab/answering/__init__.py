"""Training what answers one simple question: the calibrator and the graph matcher."""
