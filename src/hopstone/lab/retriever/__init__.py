"""Training and measuring the entity-aware retriever."""
