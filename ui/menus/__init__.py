"""The menus, one to a file with its sub-menus, and the dialogs and rows that they share."""
