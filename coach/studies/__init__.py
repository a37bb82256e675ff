"""The programs that make the coach's data from the shipped network. For developers: see docs/development.md."""
