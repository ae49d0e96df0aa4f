"""The program: command line, settings and Discord client. Nothing in here is a public API."""
