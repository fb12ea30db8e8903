"""The use cases. Every interface calls these, and gets a signal back."""
