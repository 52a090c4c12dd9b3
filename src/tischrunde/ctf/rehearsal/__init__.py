"""Finds out what actions do by trying them on stand-ins, so that a bot needs to know none of them by name.

All that goes in is what a side knows of its own creature, and all that comes out is plain data.
"""
