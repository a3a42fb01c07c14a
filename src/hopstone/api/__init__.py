"""`Collection`, adding documents to it, and its results as HTML and Markdown."""
