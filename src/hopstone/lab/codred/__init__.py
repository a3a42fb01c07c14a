"""Cross-document relation extraction on CodRED, and the experiments of the PILOT paper (Son et al., 2023).

records, files, benchmark    CodRED's files, and the bags of paths in them
docred, gazetteer, standin   a benchmark in those files, from DocRED's labels and an encyclopedia's pages
retrieval, expansion         each entity's own document, and the paths that PILOT makes of them
texts, snippets, blocks      what of a path's documents a model gets to read
features, readers, lexical   a path's vectors, from a fine-tuned encoder, its cached output or hashed words
models                       End-to-End and ECRIM
settings, items, training    one run
experiment, metrics          many runs, kept in a folder, and their scores
bootstrap, report, plots     confidence intervals, and the paper's tables and figures
"""
