"""Capture the Flag by Thomas Nesges: flags, turn order, resting, winning, scenarios and views."""
