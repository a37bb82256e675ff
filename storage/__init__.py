"""Files: safe reading and writing, saved games and settings."""
