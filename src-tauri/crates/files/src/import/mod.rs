//! xls, xlsb and ods.

use sidecell_workbook::Control;

use crate::{Format, Opened, ReadError};

pub(crate) fn read(_: &[u8], format: Format, _: &Control) -> Result<Opened, ReadError> {
    Err(ReadError::NotAWorkbook(format.extension().into()))
}
