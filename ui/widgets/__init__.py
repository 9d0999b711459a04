"""The few widgets that every menu is made of."""
