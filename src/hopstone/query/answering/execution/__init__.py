"""Running a plan against the documents."""
