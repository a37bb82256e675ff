"""The game itself: cards, rules, scoring, what each seat knows, and records."""
