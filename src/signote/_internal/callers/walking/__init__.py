"""Goes through callers' code, and keeps track of what each name stands for and of what guards each line."""
