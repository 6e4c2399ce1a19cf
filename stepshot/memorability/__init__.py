"""How likely a frame is to be remembered, and what that is used for."""
