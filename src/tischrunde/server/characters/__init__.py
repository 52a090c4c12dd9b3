"""The character library, and the builder page that makes, imports and changes characters."""
