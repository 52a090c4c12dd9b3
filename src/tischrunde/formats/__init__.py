"""Reads what other programs export."""
