"""What papers share in every format: headings, paragraphs, sentences and citation marks."""
