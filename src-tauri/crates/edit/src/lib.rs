//! Commands that change a workbook, and the difference of two workbooks.
