"""X-ray's engine half: it records what the server, the links and the clients do. ui draws that."""
