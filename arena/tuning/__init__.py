"""Searching for a bot's best settings, under the noise of the game."""
