"""When what a page shows last changed: from git, and from the ledger."""
