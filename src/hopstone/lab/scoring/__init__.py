"""Scoring Hopstone on a folder of documents, against a file of questions, pairs, people, claims or facts."""
