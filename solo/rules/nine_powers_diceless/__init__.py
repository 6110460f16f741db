"""The earlier, diceless Nine Powers, by David L. Van Slyke."""
