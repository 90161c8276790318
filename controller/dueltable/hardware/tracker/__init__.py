"""Follows pieces without stickers through a video. It needs OpenCV and numpy."""
