"""One document to its sentences, mentions, graphs and facts. Nothing here knows of a store.

`document.analyse` is the way in. The stages are `normalisation`, `structure`, `sentences`, `mentions`, `coreference`,
`graphs`, `relations`, `factuality` and `times`. A table's rows go to `registers` instead.
"""
