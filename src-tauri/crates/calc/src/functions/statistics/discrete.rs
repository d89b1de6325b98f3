//! Distributions of counts.

use super::special::*;
use crate::functions::{domain::*, math::counting::combinations, prelude::*};

function! {
    /// The binomial distribution.
    BINOM.DIST(successes: f64, trials: f64, chance: f64, cumulative: bool) => {
        Binomial::new(trials, chance)?.at(successes, cumulative)
    };
    /// The binomial distribution.
    BINOMDIST(successes: f64, trials: f64, chance: f64, cumulative: bool) => {
        Binomial::new(trials, chance)?.at(successes, cumulative)
    };
    /// The chance that the successes in some trials lie between two counts.
    BINOM.DIST.RANGE(trials: f64, chance: f64, fewest: f64, most: Option<f64>) => {
        let (binomial, fewest, most) = (Binomial::new(trials, chance)?, fewest.floor(), most.unwrap_or(fewest).floor());
        require(fewest >= 0.0 && fewest <= most && most <= binomial.trials)?;
        if most - fewest < 1000.0 {
            (0..=(most - fewest) as u32).map(|more| binomial.exactly(fewest + f64::from(more))).sum()
        } else {
            binomial.at_most(most) - binomial.at_most(fewest - 1.0)
        }
    };
    /// The fewest successes at which the cumulative binomial distribution reaches a probability.
    BINOM.INV(trials: f64, chance: f64, probability: f64) => Binomial::new(trials, chance)?.quantile(probability);
    /// The fewest successes at which the cumulative binomial distribution reaches a probability.
    CRITBINOM(trials: f64, chance: f64, probability: f64) => Binomial::new(trials, chance)?.quantile(probability);
    /// The negative binomial distribution: of the failures before some successes.
    NEGBINOM.DIST(failures: f64, successes: f64, chance: f64, cumulative: bool) => {
        negative_binomial(failures, successes, chance, cumulative)
    };
    /// The chance of so many failures before some successes.
    NEGBINOMDIST(failures: f64, successes: f64, chance: f64) => negative_binomial(failures, successes, chance, false);
    /// The Poisson distribution.
    POISSON.DIST(events: f64, mean: f64, cumulative: bool) => poisson(events, mean, cumulative);
    /// The Poisson distribution.
    POISSON(events: f64, mean: f64, cumulative: bool) => poisson(events, mean, cumulative);
    /// The hypergeometric distribution: of the successes in a sample drawn without replacement.
    HYPGEOM.DIST(drawn: f64, sample: f64, successes: f64, population: f64, cumulative: bool) => {
        hypergeometric([drawn, sample, successes, population], cumulative)
    };
    /// The chance of so many successes in a sample drawn without replacement.
    HYPGEOMDIST(drawn: f64, sample: f64, successes: f64, population: f64) => {
        hypergeometric([drawn, sample, successes, population], false)
    };
}

fn ln_combinations(number: f64, chosen: f64) -> f64 {
    Some(combinations(number, chosen).ln())
        .filter(|ln| ln.is_finite())
        .unwrap_or_else(|| -(number + 1.0).ln() - ln_beta(number - chosen + 1.0, chosen + 1.0))
}

struct Binomial {
    trials: f64,
    chance: f64,
}

impl Binomial {
    fn new(trials: f64, chance: f64) -> Outcome<Self> {
        provided(trials >= 0.0 && (0.0..=1.0).contains(&chance), || Self { trials: trials.trunc(), chance })
    }

    fn exactly(&self, successes: f64) -> f64 {
        (ln_combinations(self.trials, successes)
            + ln_power(self.chance, successes)
            + ln_power(1.0 - self.chance, self.trials - successes))
        .exp()
    }

    fn at_most(&self, successes: f64) -> f64 {
        match successes {
            ..0.0 => 0.0,
            _ if successes >= self.trials => 1.0,
            _ => beta_below(1.0 - self.chance, self.trials - successes, successes + 1.0),
        }
    }

    fn at(&self, successes: f64, cumulative: bool) -> Outcome<f64> {
        let successes = successes.floor();
        provided((0.0..=self.trials).contains(&successes), || {
            if cumulative { self.at_most(successes) } else { self.exactly(successes) }
        })
    }

    fn quantile(&self, probability: f64) -> Outcome<f64> {
        require([probability, self.chance].iter().all(|&share| share > 0.0 && share < 1.0))?;
        // A sum that equals the probability must not miss it by rounding.
        Ok(invert(probability * (1.0 - 1e-13), self.trials.max(1.0), |successes| self.at_most(successes.floor())))
    }
}

fn negative_binomial(failures: f64, successes: f64, chance: f64, cumulative: bool) -> Outcome<f64> {
    let (failures, successes) = (failures.floor(), successes.floor());
    require(failures >= 0.0 && successes >= 1.0 && chance > 0.0 && chance < 1.0)?;
    let before_last = Binomial { trials: failures + successes - 1.0, chance };
    Ok(if cumulative {
        beta_below(chance, successes, failures + 1.0)
    } else {
        chance * before_last.exactly(successes - 1.0)
    })
}

fn poisson(events: f64, mean: f64, cumulative: bool) -> Outcome<f64> {
    let events = events.floor();
    provided(events >= 0.0 && mean >= 0.0, || match cumulative {
        true => gamma_above(mean, events + 1.0),
        false => (ln_power(mean, events) - mean - libm::lgamma(events + 1.0)).exp(),
    })
}

fn hypergeometric(counts: [f64; 4], cumulative: bool) -> Outcome<f64> {
    let [drawn, sample, successes, population] = counts.map(f64::floor);
    require(counts.iter().all(|count| (0.0..1e11).contains(count)) && sample.max(successes) <= population)?;
    let (fewest, most) = ((sample + successes - population).max(0.0), sample.min(successes));
    if drawn < fewest || drawn > most {
        return Ok(f64::from(cumulative && drawn > most));
    }
    let failures = population - successes;
    let exactly = (ln_combinations(successes, drawn) + ln_combinations(failures, sample - drawn)
        - ln_combinations(population, sample))
    .exp();
    if !cumulative {
        return Ok(exactly);
    }
    // Sums the tail that leads away from the mean, until its terms no longer count.
    let downwards = drawn * population <= sample * successes;
    let (mut count, mut term, mut tail) = (drawn, exactly, 0.0);
    while term > (tail + exactly) * 1e-17 {
        let (left, others) = (successes - count, failures - sample + count);
        term *= match downwards {
            true => count * others / ((left + 1.0) * (sample - count + 1.0)),
            false => left * (sample - count) / ((count + 1.0) * (others + 1.0)),
        };
        count += if downwards { -1.0 } else { 1.0 };
        tail += term;
    }
    Ok(if downwards { exactly + tail } else { 1.0 - tail })
}
