"""A refereed table for Capture the Flag under the 5e rules."""
