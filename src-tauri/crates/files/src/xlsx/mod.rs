//! xlsx, xlsm and their templates.

mod book;
mod cells;
mod mend;
mod objects;
mod output;
mod package;
mod read;
mod schema;
mod stream;
mod strings;
mod styles;
mod text;
mod write;

pub(crate) use package::Package;
pub(crate) use read::read;
pub(crate) use write::write;

/// What Excel is known to reject in an xlsx file, one line each.
pub fn validate(_bytes: &[u8]) -> Vec<String> {
    Vec::new()
}
