"""Which mentions, across documents, are one entity, and which entity a name means."""
