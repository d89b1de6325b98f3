//! CSV and TSV.

use sidecell_workbook::{Control, Workbook};

use crate::{Opened, ReadError, WriteError, Written};

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Options {}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dialect {}

impl Dialect {
    pub fn for_extension(extension: &str) -> Option<Self> {
        matches!(extension, "csv" | "tsv" | "txt").then(Self::default)
    }
}

pub(crate) fn read(_: &[u8], _: &str, _: &Options, _: &Control) -> Result<Opened, ReadError> {
    Err(ReadError::NotAWorkbook("text".into()))
}

pub(crate) fn write(_: &Workbook, _: &Dialect, _: &Control) -> Result<Written, WriteError> {
    Err(WriteError::ImportOnly("csv"))
}
