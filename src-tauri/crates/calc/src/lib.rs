//! Dependencies, evaluation and the worksheet functions.
