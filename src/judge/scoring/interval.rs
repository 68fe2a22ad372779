//! The 95% confidence interval of a mean, by Student's t-distribution.

/// The 97.5% quantile of the normal distribution.
const NORMAL_QUANTILE: f64 = 1.959_964;
/// The same quantile of the t-distribution for 1 to 4 degrees of freedom, where a series is too rough.
const FIRST_QUANTILES: [f64; 4] = [12.706_205, 4.302_653, 3.182_446, 2.776_445];

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64 + 0.0
}

/// Returns the lower and the upper end, or `None` for fewer than two values.
pub fn interval_of_mean(values: &[f64]) -> Option<[f64; 2]> {
    let degrees = values.len().checked_sub(1).filter(|&degrees| degrees > 0)?;
    let middle = mean(values);
    let variance = values
        .iter()
        .map(|value| (value - middle).powi(2))
        .sum::<f64>()
        / degrees as f64;
    let radius = t_quantile(degrees) * (variance / values.len() as f64).sqrt();
    Some([middle - radius, middle + radius])
}

/// Uses the Cornish-Fisher series around the normal quantile.
fn t_quantile(degrees: usize) -> f64 {
    if let Some(&quantile) = FIRST_QUANTILES.get(degrees - 1) {
        return quantile;
    }
    let power = |exponent: i32| NORMAL_QUANTILE.powi(exponent);
    let terms = [
        power(1),
        (power(3) + power(1)) / 4.0,
        (5.0 * power(5) + 16.0 * power(3) + 3.0 * power(1)) / 96.0,
        (3.0 * power(7) + 19.0 * power(5) + 17.0 * power(3) - 15.0 * power(1)) / 384.0,
        (79.0 * power(9) + 776.0 * power(7) + 1482.0 * power(5)
            - 1920.0 * power(3)
            - 945.0 * power(1))
            / 92160.0,
    ];
    terms
        .iter()
        .rev()
        .fold(0.0, |sum, term| sum / degrees as f64 + term)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quantiles_are_those_of_the_tables() {
        for (degrees, quantile) in [
            (1, 12.706),
            (5, 2.571),
            (9, 2.262),
            (30, 2.042),
            (120, 1.980),
        ] {
            assert!((t_quantile(degrees) - quantile).abs() < 0.003, "{degrees}");
        }
        assert_eq!(interval_of_mean(&[1.0]), None);
    }
}
