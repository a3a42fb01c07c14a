"""How two entities are connected: PILOT, and the sentences behind each hop."""
