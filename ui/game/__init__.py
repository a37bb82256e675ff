"""A game with people in it, without a screen: seats, saving, undo and the draft of a play."""
