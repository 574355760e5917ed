"""From what a user names, be it files, folders or an identifier, to a topic."""
