"""Stat blocks, bringing monsters onto the board, and how hard they are."""
