//! Runs model-written code on QuickJS and Polars.
