"""A character's choices, whether they are legal, and the sheet that follows from them."""
