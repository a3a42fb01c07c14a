"""Results to keep and to hand on: as a page of HTML, as Markdown, and in a notebook."""
