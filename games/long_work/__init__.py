"""Archives, exports and proofs. Python runs one thread at a time, so a long one is made in a process of its own."""
