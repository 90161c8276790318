"""Finds what is wrong with a table and names the remedy. It is harmless beside a running one."""
