"""The lists that four buttons work: the main menu, players, rules, fixes and entry by hand."""
