"""Tables, and the ways of getting one."""
