//! Matrices.

use crate::functions::{domain::*, prelude::*};

function! {
    /// The product of two matrices.
    #[array]
    MMULT[context](left: Array, right: Array) => {
        let (a, b, inner) = (all_numbers(&left)?, all_numbers(&right.transposed()?)?, left.columns());
        if inner != right.rows() {
            return Err(ErrorValue::Value);
        }
        Array::from_fn(left.rows(), right.columns(), |row, column| {
            let terms = a[row * inner..][..inner].iter().zip(&b[column * inner..]).map(|(a, b)| a * b);
            if context.is_abandoned() { Value::Empty } else { terms.sum::<f64>().into() }
        })
    };
    /// The identity matrix.
    #[array]
    MUNIT(size: Count) => match size {
        0 => Err(ErrorValue::Value),
        _ => Array::from_fn(size, size, |row, column| f64::from(row == column).into()),
    };
    /// The determinant of a square matrix.
    MDETERM[context](matrix: Array) => eliminate(context, &mut square(&matrix)?);
    /// The inverse of a square matrix.
    #[array]
    MINVERSE[context](matrix: Array) => {
        let (mut rows, size) = (square(&matrix)?, matrix.rows());
        for (index, row) in rows.iter_mut().enumerate() {
            row.extend((0..size).map(|column| f64::from(column == index)));
        }
        eliminate(context, &mut rows)?;
        for index in (0..size).rev() {
            context.proceed()?;
            let (above, rest) = rows.split_at_mut(index);
            let pivot = rest[0][index];
            require(pivot != 0.0)?;
            rest[0].iter_mut().for_each(|value| *value /= pivot);
            above.iter_mut().for_each(|row| clear(row, &rest[0], index));
        }
        Array::from_fn(size, size, |row, column| rows[row][size + column].into())
    };
}

fn square(matrix: &Array) -> Outcome<Vec<Vec<f64>>> {
    let numbers = all_numbers(matrix)?;
    if matrix.rows() != matrix.columns() {
        return Err(ErrorValue::Value);
    }
    Ok(numbers.chunks(matrix.columns()).map(<[f64]>::to_vec).collect())
}

/// Subtracts the multiple of the pivot's row that leaves zero in its column.
fn clear(row: &mut [f64], pivot_row: &[f64], column: usize) {
    let factor = row[column] / pivot_row[column];
    row.iter_mut().zip(pivot_row).skip(column).for_each(|(value, pivot)| *value -= factor * pivot);
}

/// Makes the matrix upper triangular, and gives its determinant.
fn eliminate(context: &Context, rows: &mut [Vec<f64>]) -> Outcome<f64> {
    let mut determinant = 1.0;
    for index in 0..rows.len() {
        context.proceed()?;
        let largest = (index..rows.len())
            .rev()
            .max_by(|&a, &b| rows[a][index].abs().total_cmp(&rows[b][index].abs()))
            .unwrap_or(index);
        rows.swap(index, largest);
        let (done, below) = rows.split_at_mut(index + 1);
        let pivot = done[index][index];
        if pivot == 0.0 {
            return Ok(0.0);
        }
        determinant *= if largest == index { pivot } else { -pivot };
        below.iter_mut().for_each(|row| clear(row, &done[index], index));
    }
    Ok(determinant)
}
