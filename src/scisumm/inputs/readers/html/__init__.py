"""HTML: saved pages, and what pandoc makes of Word and LaTeX."""
