use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// How a formula treats an array where one value is expected.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FormulaKind {
    /// Takes the value in its own row or column: implicit intersection.
    Legacy,
    /// Computes over the array, and spills.
    Dynamic,
    /// Ctrl+Shift+Enter: fills this many cells from its own.
    FixedArray { rows: u32, columns: u32 },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Formula(Arc<(FormulaKind, String)>);

impl Formula {
    pub fn kind(&self) -> &FormulaKind {
        &self.0.0
    }

    /// Whether both are one shared value: a quick "equal" that may say no.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
