"""The notes and the labels inside the documentation that other tools make."""
