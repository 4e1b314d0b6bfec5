"""Discord: commands, controls, the cards they show, and the courier that delivers them."""
