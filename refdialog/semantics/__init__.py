"""How well words fit things: the literal model under both listener and speaker."""
