"""What server and client must agree on: messages, indexes, movement and weapon figures."""
