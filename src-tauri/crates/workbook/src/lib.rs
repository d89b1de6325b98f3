//! Cells, styles, number formats, names, tables and charts: data only.
