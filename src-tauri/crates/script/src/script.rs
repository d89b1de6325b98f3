//! A piece of code, and its language.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Language {
    #[default]
    #[serde(alias = "javascript")]
    Js,
    Sql,
    #[serde(alias = "py")]
    Python,
}

impl Language {
    pub fn from_extension(extension: &str) -> Option<Self> {
        [Self::Js, Self::Sql, Self::Python].into_iter().find(|one| one.extension().eq_ignore_ascii_case(extension))
    }

    pub fn extension(self) -> &'static str {
        if self == Self::Python { "py" } else { self.as_str() }
    }

    /// As the `run_code` tool spells it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Js => "js",
            Self::Sql => "sql",
            Self::Python => "python",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Script {
    pub language: Language,
    pub code: String,
}
