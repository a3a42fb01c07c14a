"""The exact edition of each pretrained model, so that what its publisher changes does not change what Hopstone does."""

SPACY_NAME = "en_core_web_md"
SPACY_VERSION = "3.8.0"
SPACY_PACKAGE = f"noarch/spacy-model-{SPACY_NAME}-{SPACY_VERSION}-pyhd8ed1ab_0.conda"  # on conda-forge
SPACY_SHA256 = "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c"
SPACY_SIZE = 30_413_130  # bytes

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
READER = "deepset/roberta-base-squad2"
SMALL_READER = "deepset/tinyroberta-squad2"
ENTAILMENT = "cross-encoder/nli-MiniLM2-L6-H768"

REVISIONS = {  # commits on the Hugging Face hub
    ENCODER: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    RERANKER: "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    SMALL_READER: "12b287c9df677e28b07f0a023850dba68c997dbf",
    READER: "adc3b06f79f797d1c575d5479d6f5efe54a9e3b4",
    ENTAILMENT: "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d",
    "google-bert/bert-base-cased": "cd5ef92a9fb2f889e972770a36d4ed042daf221e",  # for the lab's CodRED experiments
}
