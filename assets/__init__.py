"""Software-defined assets: each reads tables, calls stepshot and returns a table."""
