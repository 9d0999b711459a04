"""The client's half of each entity type and event. Read rocket.py first."""
