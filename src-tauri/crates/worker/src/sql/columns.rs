//! Columns as they cross the pipe.

use polars::prelude::*;
use serde::{Deserialize, Serialize};

const DAY_MILLIS: i64 = 86_400_000;

#[derive(Serialize, Deserialize)]
pub struct WireColumn {
    pub name: String,
    values: Values,
}

/// Dates count milliseconds from 1970.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Values {
    Integer(Vec<Option<i64>>),
    Number(Vec<Option<f64>>),
    Text(Vec<Option<String>>),
    Boolean(Vec<Option<bool>>),
    Date(Vec<Option<i64>>),
    Datetime(Vec<Option<i64>>),
}

impl WireColumn {
    pub fn kind(&self) -> &'static str {
        match self.values {
            Values::Integer(_) | Values::Number(_) => "number",
            Values::Text(_) => "text",
            Values::Boolean(_) => "boolean",
            Values::Date(_) => "date",
            Values::Datetime(_) => "datetime",
        }
    }

    pub fn into_polars(self) -> PolarsResult<Column> {
        let name = PlSmallStr::from(self.name);
        let datetime = DataType::Datetime(TimeUnit::Milliseconds, None);
        Ok(match self.values {
            Values::Integer(values) => Column::new(name, values),
            Values::Number(values) => Column::new(name, values),
            Values::Text(values) => Column::new(name, values),
            Values::Boolean(values) => Column::new(name, values),
            Values::Date(values) => Column::new(name, values).cast(&datetime)?.cast(&DataType::Date)?,
            Values::Datetime(values) => Column::new(name, values).cast(&datetime)?,
        })
    }

    /// A duration becomes days and a time of day a fraction of one, as in a sheet. What is not finite becomes null.
    pub fn from_polars(column: &Column) -> PolarsResult<Self> {
        let integers = |column: &Column| -> PolarsResult<Vec<Option<i64>>> {
            Ok(column.cast(&DataType::Int64)?.i64()?.iter().collect())
        };
        let millis = || integers(&column.cast(&DataType::Datetime(TimeUnit::Milliseconds, None))?);
        let days = |per_milli: i64| -> PolarsResult<Values> {
            let day = (DAY_MILLIS * per_milli) as f64;
            Ok(Values::Number(integers(column)?.into_iter().map(|count| Some(count? as f64 / day)).collect()))
        };
        let values = match column.dtype() {
            DataType::Boolean => Values::Boolean(column.bool()?.iter().collect()),
            DataType::Date => Values::Date(millis()?),
            DataType::Datetime(..) => Values::Datetime(millis()?),
            DataType::Duration(TimeUnit::Milliseconds) => days(1)?,
            DataType::Duration(TimeUnit::Microseconds) => days(1_000)?,
            DataType::Duration(TimeUnit::Nanoseconds) | DataType::Time => days(1_000_000)?,
            DataType::List(_) => {
                polars_bail!(InvalidOperation: "\"{}\" holds lists; join them with STRING_AGG", column.name())
            }
            kind if kind.is_numeric() => Values::Number(column.cast(&DataType::Float64)?.f64()?.iter().collect()),
            _ => {
                let texts = column.cast(&DataType::String)?;
                Values::Text(texts.str()?.iter().map(|text| text.map(str::to_owned)).collect())
            }
        };
        Ok(Self { name: column.name().to_string(), values })
    }
}
