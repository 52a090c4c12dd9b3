"""The print kit: a scenario as a PDF for a real table."""
