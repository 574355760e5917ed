"""The official and the corrected protocol, with intervals and paired tests."""
