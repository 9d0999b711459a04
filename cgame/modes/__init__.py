"""The clients' halves of the modes. They import only what a mod may."""
