"""The screens for playing alone. menus.py registers them, and starting.py starts each match."""
