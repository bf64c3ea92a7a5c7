"""Live classes: what the teacher shows, what the room answers, and where both are stored."""
