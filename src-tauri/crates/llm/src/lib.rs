//! Model providers; knows nothing of spreadsheets.
