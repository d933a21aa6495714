"""Two short campaigns, played through the real services with real dice. Their people are fictional."""
