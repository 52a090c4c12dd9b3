"""The map editor, and the host’s own maps."""
