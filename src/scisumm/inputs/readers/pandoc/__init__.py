"""Word and LaTeX, which pandoc turns into HTML."""
