"""Words to weighted readings."""
