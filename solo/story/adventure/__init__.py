"""A whole adventure, grown from a scheme."""
