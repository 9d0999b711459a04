"""Finding the way: a grid made from the map, distance fields over it, and routes down those."""
