"""The trained networks. Installed as `farkle_pi.weights`."""
