"""What several of our games share. It is not part of the public protocol."""
