"""How far a paper bears out what a citance says of it. This sorts citations, and judges none.

`claims` finds the words that a citation answers for, `wording` looks for them in the paper, and
`model` turns that into a probability. `support.json` has the shipped weights.
"""
