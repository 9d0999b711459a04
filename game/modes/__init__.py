"""The rules of each mode. They import only what a mod may, so any of them can be copied as one."""
