//! Forecasts by exponential smoothing with additive error, trend and season.
//!
//! Excel does not publish how it starts or fits the model, so results are near its own and not equal to them.

use sidecell_workbook::DateSystem;

use super::{continuous::normal_quantile, descriptive::Sample};
use crate::functions::{domain::*, prelude::*};

const LONGEST_SEASON: usize = 8760;

function! {
    /// A forecast by exponential smoothing. Seasonality 1 detects the season's length, and 0 means none.
    FORECAST.ETS[context](
        target: f64, values: Array, timeline: Array, seasonality: Option<i64>, interpolate: Option<bool>,
        aggregation: Option<i64>,
    ) => {
        let series = Series::new(context.dates(), &values, &timeline, interpolate, aggregation)?;
        let (model, ahead) = (Model::best(context, &series.values, seasonality)?, series.steps_to(target)?);
        let at = |steps: f64| {
            if steps > 0.0 {
                model.forecast(steps)
            } else {
                series.values[(series.values.len() as f64 - 1.0 + steps) as usize]
            }
        };
        at(ahead.floor()) + (ahead - ahead.floor()) * (at(ahead.ceil()) - at(ahead.floor()))
    };
    /// Half the width of the confidence interval of a forecast by exponential smoothing.
    FORECAST.ETS.CONFINT[context](
        target: f64, values: Array, timeline: Array, confidence: Option<f64>, seasonality: Option<i64>,
        interpolate: Option<bool>, aggregation: Option<i64>,
    ) => {
        let series = Series::new(context.dates(), &values, &timeline, interpolate, aggregation)?;
        let (ahead, confidence) = (series.steps_to(target)?, confidence.unwrap_or(0.95));
        require(ahead > 0.0 && ahead < 1e7 && confidence > 0.0)?;
        Model::best(context, &series.values, seasonality)?.deviation(ahead.ceil() as usize)
            * normal_quantile(0.5 + confidence / 2.0, 0.0, 1.0)?
    };
    /// The length of the repeating pattern in a series, or 0 if it has none.
    FORECAST.ETS.SEASONALITY[context](
        values: Array, timeline: Array, interpolate: Option<bool>, aggregation: Option<i64>,
    ) => {
        season_length(context, &Series::new(context.dates(), &values, &timeline, interpolate, aggregation)?.values)
    };
    /// A statistic of exponential smoothing: 1 to 3 alpha, beta and gamma, 4 MASE, 5 SMAPE, 6 MAE, 7 RMSE, 8 the step.
    FORECAST.ETS.STAT[context](
        values: Array, timeline: Array, statistic: i64, seasonality: Option<i64>, interpolate: Option<bool>,
        aggregation: Option<i64>,
    ) => {
        let series = Series::new(context.dates(), &values, &timeline, interpolate, aggregation)?;
        let (model, values) = (Model::best(context, &series.values, seasonality)?, &series.values);
        let mean_error = mean(model.errors.iter().map(|error| error.abs()));
        match statistic {
            1..=3 => model.weights[statistic as usize - 1],
            4 => divide(mean_error, mean(values.windows(2).map(|pair| (pair[1] - pair[0]).abs())))?,
            5 => mean(
                model
                    .errors
                    .iter()
                    .zip(values)
                    .map(|(error, y)| 2.0 * error.abs() / (y.abs() + (y - error).abs()).max(f64::MIN_POSITIVE)),
            ),
            6 => mean_error,
            7 => model.deviation(1),
            8 => series.step * if series.months.is_some() { 31.0 } else { 1.0 },
            _ => return Err(ErrorValue::Num),
        }
    };
}

fn mean(numbers: impl Iterator<Item = f64>) -> f64 {
    Sample::new(numbers.collect()).mean().unwrap_or(0.0)
}

/// Values at even steps.
struct Series {
    values: Vec<f64>,
    start: f64,
    step: f64,
    /// Set where time is counted in months, whose lengths in days differ.
    months: Option<DateSystem>,
}

fn in_months(dates: DateSystem, serial: f64) -> Option<f64> {
    let date = dates.date(serial as i64)?;
    let day = if date.is_month_end() { 31 } else { date.day };
    Some(f64::from(date.year * 12) + f64::from(date.month) + f64::from(day) / 31.0)
}

impl Series {
    fn new(
        dates: DateSystem,
        values: &Array,
        timeline: &Array,
        interpolate: Option<bool>,
        aggregation: Option<i64>,
    ) -> Outcome<Self> {
        let mut points = pairs(timeline, values)?;
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        let groups = points.chunk_by(|a, b| a.0 == b.0);
        let mut points =
            groups.map(|group| Ok((group[0].0, aggregate(group, aggregation)?))).collect::<Outcome<Vec<_>>>()?;
        require(points.len() >= 2)?;
        let is_whole = |number: f64| (number - number.round()).abs() < 1e-6;
        let months: Option<Vec<_>> =
            points.iter().map(|point| in_months(dates, point.0).filter(|_| is_whole(point.0))).collect();
        let months = months.filter(|months| months.iter().all(|month| is_whole(month - months[0])));
        points.iter_mut().zip(months.iter().flatten()).for_each(|(point, month)| point.0 = *month);
        let (start, step) = (points[0].0, points.windows(2).map(|pair| pair[1].0 - pair[0].0).fold(f64::MAX, f64::min));
        // Up to 30% of the points may be missing.
        require(((points[points.len() - 1].0 - start) / step + 1.0) * 0.7 <= points.len() as f64)?;
        let mut values = vec![points[0].1];
        for pair in points.windows(2) {
            let steps = (pair[1].0 - pair[0].0) / step;
            require(is_whole(steps))?;
            let between = |index: u32| pair[0].1 + (pair[1].1 - pair[0].1) * f64::from(index) / steps.round();
            values.extend(
                (1..steps.round() as u32).map(|index| if interpolate.unwrap_or(true) { between(index) } else { 0.0 }),
            );
            values.push(pair[1].1);
        }
        Ok(Self { values, start, step, months: months.map(|_| dates) })
    }

    /// From the last value.
    fn steps_to(&self, target: f64) -> Outcome<f64> {
        let time = self.months.map_or(Some(target), |dates| in_months(dates, target)).ok_or(ErrorValue::Num)?;
        let steps = ((time - self.start) / self.step * 1e9).round() / 1e9;
        provided(steps >= 0.0 && steps.is_finite(), || steps - (self.values.len() - 1) as f64)
    }
}

/// The values that share a time, as one: by AVERAGE, COUNT, COUNTA, MAX, MEDIAN, MIN or SUM.
fn aggregate(group: &[(f64, f64)], method: Option<i64>) -> Outcome<f64> {
    let mut values: Vec<_> = group.iter().map(|point| point.1).collect();
    values.sort_by(f64::total_cmp);
    let count = values.len();
    match method.unwrap_or(1) {
        0 | 1 => Ok(mean(values.into_iter())),
        2 | 3 => Ok(count as f64),
        4 => Ok(values[count - 1]),
        5 => Ok((values[count / 2] + values[(count - 1) / 2]) / 2.0),
        6 => Ok(values[0]),
        7 => Ok(values.iter().sum()),
        _ => Err(ErrorValue::Num),
    }
}

/// The slope of the values, judged by like places of a season, and the values without it.
fn detrend(values: &[f64], season: usize) -> (f64, Vec<f64>) {
    let (mut products, mut squares) = (0.0, 0.0);
    for place in 0..season {
        let like = Sample::new(values.iter().copied().skip(place).step_by(season).collect());
        for (index, deviation) in like.deviations().enumerate() {
            let time = (index as f64 - (like.count - 1.0) / 2.0) * season as f64;
            (products, squares) = (products + time * deviation, squares + time * time);
        }
    }
    let slope = if squares > 0.0 { products / squares } else { 0.0 };
    (slope, values.iter().enumerate().map(|(index, value)| value - slope * (index + 1) as f64).collect())
}

/// The lag at which the detrended values are most like themselves, if that is a peak and more than chance.
fn season_length(context: &Context, values: &[f64]) -> usize {
    let rest: Vec<_> = Sample::new(detrend(values, 1).1).deviations().collect();
    let likeness = |lag: usize| rest.iter().zip(&rest[lag..]).map(|(a, b)| a * b).sum::<f64>();
    let lags = (0..=(values.len() / 2).min(LONGEST_SEASON) + 1).take_while(|_| !context.is_abandoned());
    let likenesses: Vec<_> = lags.map(likeness).collect();
    let noise = values.iter().map(|value| value * value).sum::<f64>() * 1e-20;
    let chance = (likeness(0) * (1.645 / (values.len() as f64).sqrt()).min(0.4)).max(noise);
    let peaks = (1..).zip(likenesses.windows(3)).filter(|(_, three)| three[1] > three[0].max(three[2]).max(chance));
    peaks.max_by(|a, b| a.1[1].total_cmp(&b.1[1])).map_or(0, |(lag, _)| lag)
}

#[derive(Clone)]
struct Model {
    /// Alpha, beta and gamma: how much of each error goes to the level, the trend and the season.
    weights: [f64; 3],
    level: f64,
    trend: f64,
    season: Vec<f64>,
    /// Of the forecasts one step ahead, for each value.
    errors: Vec<f64>,
}

impl Model {
    fn best(context: &Context, values: &[f64], seasonality: Option<i64>) -> Outcome<Self> {
        let length = match seasonality.unwrap_or(1) {
            1 => season_length(context, values),
            length => provided((0..=LONGEST_SEASON as i64).contains(&length), || length as usize)?,
        };
        let length = if length * 2 > values.len() { 1 } else { length.max(1) };
        let (trend, flat) = detrend(&values[..values.len().min((3 * length).max(10))], length);
        let places: Vec<_> = (0..length).map(|place| mean(flat.iter().copied().skip(place).step_by(length))).collect();
        let level = mean(places.iter().copied());
        let start = Self {
            weights: [0.0; 3],
            level,
            trend,
            season: places.iter().map(|place| place - level).collect(),
            errors: Vec::new(),
        };
        let mut best = start.run([0.5, 0.001, if length > 1 { 0.001 } else { 0.0 }], values);
        // A compass search, with the steps halved when no direction helps.
        let mut step = 0.25;
        while step > 1e-3 {
            context.proceed()?;
            let moved = |(index, by): (usize, f64)| {
                let mut weights = best.weights;
                weights[index] = (weights[index] + by).clamp(0.001, 0.999);
                (weights[1] <= weights[0] && weights[0] + weights[2] <= 1.0).then(|| start.run(weights, values))
            };
            let moves = (0..if length > 1 { 3 } else { 2 }).flat_map(|index| [(index, step), (index, -step)]);
            let better = moves.filter_map(moved).find(|model| model.deviation(1) < best.deviation(1) * (1.0 - 1e-9));
            match better {
                Some(model) => best = model,
                None => step /= 2.0,
            }
        }
        Ok(best)
    }

    fn run(&self, weights: [f64; 3], values: &[f64]) -> Self {
        let mut model = Self { weights, ..self.clone() };
        for (index, value) in values.iter().enumerate() {
            let error = value - model.forecast(1.0);
            model.level += model.trend + weights[0] * error;
            model.trend += weights[1] * error;
            model.season[index % self.season.len()] += weights[2] * error;
            model.errors.push(error);
        }
        model
    }

    fn forecast(&self, steps: f64) -> f64 {
        let place = (self.errors.len() as f64 + steps - 1.0) % self.season.len() as f64;
        self.level + steps * self.trend + self.season[place as usize]
    }

    /// The standard deviation of the error of a forecast so many steps ahead.
    fn deviation(&self, steps: usize) -> f64 {
        let [alpha, beta, gamma] = self.weights;
        let carried =
            |step: usize| alpha + beta * step as f64 + if step.is_multiple_of(self.season.len()) { gamma } else { 0.0 };
        (mean(self.errors.iter().map(|error| error * error))
            * (1.0 + (1..steps).map(|step| carried(step).powi(2)).sum::<f64>()))
        .sqrt()
    }
}
