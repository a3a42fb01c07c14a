"""Whatever is asked of a store: search, answers, verdicts, connections and browsing."""
