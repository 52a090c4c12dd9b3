"""Turns messages and events into German or English."""
