"""Nine Powers, by David L. Van Slyke."""
