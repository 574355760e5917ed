"""Tokens, ROUGE and word vectors."""
