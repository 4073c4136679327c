"""When pages last changed: from git, and from the ledger."""
