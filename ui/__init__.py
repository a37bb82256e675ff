"""What a person sees: the plain game, the full-screen game, reports and plots."""
