//! What a model reads: the overview, range data and the report of a step.
