"""Product code that caters to the tests."""
