"""The text that the models read: in plain type, and without its OCR errors. Offsets map back to the stored text."""
