"""The living benchmark: DynaKnowledge's samples, runs, grades and tables, and PILOT's A/B study of paths."""
