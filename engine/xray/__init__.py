"""X-ray: taps on the server, the links and the clients."""
