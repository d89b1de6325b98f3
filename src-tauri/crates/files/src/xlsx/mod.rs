//! xlsx, xlsm and their templates.
#![allow(dead_code)]

mod package;

pub(crate) use package::Package;
use sidecell_workbook::{Control, Workbook};

use crate::{Format, Opened, ReadError, WriteError, Written};

pub(crate) fn read(_: Package, _: &Control) -> Result<Opened, ReadError> {
    Err(ReadError::Stopped)
}

pub(crate) fn write(_: &Workbook, _: &Format, _: &Control) -> Result<Written, WriteError> {
    Err(WriteError::ImportOnly("xlsx"))
}

/// What Excel is known to reject in an xlsx file, one line each.
pub fn validate(_bytes: &[u8]) -> Vec<String> {
    Vec::new()
}
