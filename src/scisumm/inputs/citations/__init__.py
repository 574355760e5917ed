"""Find where a citing paper cites another."""
