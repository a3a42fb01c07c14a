"""From a question to a typed plan. Nothing here looks at the documents."""
