"""Many games: matches, their statistics, and tuning."""
