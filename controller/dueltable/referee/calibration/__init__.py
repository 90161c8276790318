"""What each sensor has proved about itself, and the practice shots that prove it."""
