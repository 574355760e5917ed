"""Features of a citance and a candidate sentence."""
