"""The game in words: languages, card texts, logs, points and typed tables."""
