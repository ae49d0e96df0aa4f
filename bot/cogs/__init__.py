"""One small cog for each group of commands: read the interaction, call `tables`, show the answer."""
