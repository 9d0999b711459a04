"""What goes in a packet, and how packets travel. The client and the server both use it."""
