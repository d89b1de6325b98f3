//! Reading and writing xlsx and CSV; importing xls, xlsb and ods.
