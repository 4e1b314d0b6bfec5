"""One Roll: a Discord bot that settles a whole fight with one contested roll."""
