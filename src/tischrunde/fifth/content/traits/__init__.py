"""The traits and powers of monsters."""
