"""From pages to entries. `pipeline` runs the stages in order."""
