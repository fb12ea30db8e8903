"""Pure reading of source code: what a change did to tests and to the product."""
