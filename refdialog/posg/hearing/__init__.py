"""What each of the partner's dialogue acts does to the conversation."""
