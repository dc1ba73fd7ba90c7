"""What one name or one call does with the old release and with the new one, and what to do about the difference."""
