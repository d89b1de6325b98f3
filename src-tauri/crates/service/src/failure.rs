//! Why a request failed, in words for the user.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Not itself a [`std::error::Error`], so that `?` can turn any error into one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Failure {
    pub kind: FailureKind,
    pub message: String,
}

/// The failures that a client treats in a way of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FailureKind {
    /// The user pressed Stop, and needs no message.
    Stopped,
    /// Saving would overwrite what another program wrote.
    ChangedOnDisk,
    Other,
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self { kind: FailureKind::Other, message: message.into() }
    }

    pub fn of_kind(self, kind: FailureKind) -> Self {
        Self { kind, ..self }
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::new(error.to_string())
    }
}
