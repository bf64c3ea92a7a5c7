"""What the projector and the phones of a live class share."""
