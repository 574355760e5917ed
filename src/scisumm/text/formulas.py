"""The text that stands in a sentence for a formula that could not be read."""

FORMULA = "[formula]"
