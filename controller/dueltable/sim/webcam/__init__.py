"""A table with no stickers, under a camera that follows the pieces through every frame."""
