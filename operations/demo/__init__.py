"""Two short campaigns, played through the real services. Their people are fictional.

The dice are real, so a post that carries a roll tells only of the attempt, and the next is chosen from the result.
"""
