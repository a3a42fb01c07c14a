"""Cross-document relation extraction on CodRED, and the experiments of the PILOT paper (Son et al., 2023).

records, files, benchmark    CodRED's files, and the bags of paths in them
standin                      a benchmark in those files, derived from DocRED
retrieval, expansion         each entity's own document, and the paths that PILOT makes of them
texts, snippets, blocks      what of a path's documents a model gets to read
features, readers, models    End-to-End and ECRIM, on a fine-tuned encoder or on cached output
settings, items, training    one run
experiment, metrics          many runs, kept in a folder, and their scores
report, plots                the paper's tables and figures
"""
