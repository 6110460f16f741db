"""Gods & Monsters, by Jerry Stratton: the core roll, and the chapter on actions and consequences."""
