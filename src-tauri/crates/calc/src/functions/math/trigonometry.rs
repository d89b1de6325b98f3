//! Circular and hyperbolic functions.

use std::f64::consts::{FRAC_PI_2, PI};

use crate::functions::{domain::*, prelude::*};

function! {
    /// The number π.
    PI() => PI;
    /// Radians as degrees.
    DEGREES(radians: f64) => radians.to_degrees();
    /// Degrees as radians.
    RADIANS(degrees: f64) => degrees.to_radians();
    /// The sine of an angle in radians.
    SIN(radians: f64) => angle(radians)?.sin();
    /// The cosine of an angle in radians.
    COS(radians: f64) => angle(radians)?.cos();
    /// The tangent of an angle in radians.
    TAN(radians: f64) => angle(radians)?.tan();
    /// The cotangent of an angle in radians.
    COT(radians: f64) => divide(1.0, angle(radians)?.tan());
    /// The secant of an angle in radians.
    SEC(radians: f64) => divide(1.0, angle(radians)?.cos());
    /// The cosecant of an angle in radians.
    CSC(radians: f64) => divide(1.0, angle(radians)?.sin());
    /// The arcsine, in radians.
    ASIN(number: f64) => number.asin();
    /// The arccosine, in radians.
    ACOS(number: f64) => number.acos();
    /// The arctangent, in radians.
    ATAN(number: f64) => number.atan();
    /// The arccotangent, in radians.
    ACOT(number: f64) => if number > 0.0 { number.recip().atan() } else { FRAC_PI_2 - number.atan() };
    /// The angle of the point (x, y), in radians.
    ATAN2(x: f64, y: f64) => if x == 0.0 && y == 0.0 { Err(ErrorValue::Div0) } else { Ok(y.atan2(x)) };
    /// The hyperbolic sine.
    SINH(number: f64) => number.sinh();
    /// The hyperbolic cosine.
    COSH(number: f64) => number.cosh();
    /// The hyperbolic tangent.
    TANH(number: f64) => number.tanh();
    /// The hyperbolic cotangent.
    COTH(number: f64) => divide(1.0, number.tanh());
    /// The hyperbolic secant.
    SECH(number: f64) => number.cosh().recip();
    /// The hyperbolic cosecant.
    CSCH(number: f64) => divide(1.0, number.sinh());
    /// The inverse hyperbolic sine.
    ASINH(number: f64) => libm::asinh(number);
    /// The inverse hyperbolic cosine.
    ACOSH(number: f64) => provided(number >= 1.0, || libm::acosh(number));
    /// The inverse hyperbolic tangent.
    ATANH(number: f64) => libm::atanh(number);
    /// The inverse hyperbolic cotangent.
    ACOTH(number: f64) => libm::atanh(number.recip());
}

/// Excel refuses angles from 2²⁷ on.
fn angle(radians: f64) -> Outcome<f64> {
    provided(radians.abs() < 134_217_728.0, || radians)
}
