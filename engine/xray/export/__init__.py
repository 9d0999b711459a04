"""What `export` writes: a file for each format. Each takes the packets or frames of some span."""
