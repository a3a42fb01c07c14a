"""From paths and documents to an up-to-date store."""
