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
    SIN(radians: f64) => Angle::new(radians)?.sine;
    /// The cosine of an angle in radians.
    COS(radians: f64) => Angle::new(radians)?.cosine;
    /// The tangent of an angle in radians.
    TAN(radians: f64) => Angle::new(radians)?.tangent();
    /// The cotangent of an angle in radians.
    COT(radians: f64) => divide(1.0, Angle::new(radians)?.tangent());
    /// The secant of an angle in radians.
    SEC(radians: f64) => divide(1.0, Angle::new(radians)?.cosine);
    /// The cosecant of an angle in radians.
    CSC(radians: f64) => divide(1.0, Angle::new(radians)?.sine);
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

struct Angle {
    sine: f64,
    cosine: f64,
}

impl Angle {
    /// Excel refuses angles from 2²⁷ on. It takes off quarter turns with a π of 64 bits, which shows in results
    /// near zero and infinity: its SIN(PI()) is 1.22515E-16.
    fn new(radians: f64) -> Outcome<Self> {
        const REST_OF_QUARTER_TURN: f64 = 6.125_742_274_543_1e-17;
        require(radians.abs() < 134_217_728.0)?;
        let quarters = (radians / FRAC_PI_2).round();
        let (sine, cosine) = (quarters.mul_add(-FRAC_PI_2, radians) - quarters * REST_OF_QUARTER_TURN).sin_cos();
        let (sine, cosine) =
            [(sine, cosine), (cosine, -sine), (-sine, -cosine), (-cosine, sine)][quarters.rem_euclid(4.0) as usize];
        Ok(Self { sine, cosine })
    }

    fn tangent(&self) -> f64 {
        self.sine / self.cosine
    }
}
