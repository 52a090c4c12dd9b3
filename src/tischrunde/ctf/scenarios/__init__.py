"""Scenario, map and stat block files: reading, checking, changing and writing them."""
