"""Messages, buttons and menus. They hold no rules and no state."""
