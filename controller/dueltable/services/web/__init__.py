"""What the phones' site and the hub's site share."""
