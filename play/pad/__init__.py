"""The score pad: a real table that is entered by taps, and kept as a typed table."""
