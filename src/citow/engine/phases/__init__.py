"""One module for each phase of a round. Rule numbers are those of docs/rules.md."""
