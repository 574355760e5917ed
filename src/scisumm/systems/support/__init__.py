"""How far a paper bears out what a citance says of it. This sorts citations, and judges none.

`claims` finds the words that a citation answers for. `wording` and `absence` look for them in the
paper, and `model` makes a `Support` of that. `training` fits and measures `support.json`.
"""
