"""The formats that `export` writes, one to a module. formats.py chooses among them."""
