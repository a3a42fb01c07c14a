"""Training the score of identity across documents."""
