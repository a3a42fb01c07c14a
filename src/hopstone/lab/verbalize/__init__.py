"""Training and measuring the verbaliser."""
