"""Which tests an edit can reach, given what each test touched."""
