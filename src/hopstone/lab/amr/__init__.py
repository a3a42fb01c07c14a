"""Training the AMR parser."""
