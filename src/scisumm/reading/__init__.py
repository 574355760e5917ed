"""Show a paper with its citances in a notebook, on a web page or in the terminal."""
