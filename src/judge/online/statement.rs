//! What a judge publishes of a problem.

/// What a judge publishes of a problem.
#[derive(Default)]
pub struct FetchedProblem {
    pub title: String,
    pub seconds: Option<f64>,
    pub mebibytes: Option<f64>,
    pub is_interactive: bool,
    pub examples: Vec<Example>,
}

#[derive(Debug, PartialEq, serde::Deserialize)]
pub struct Example {
    pub input: String,
    pub output: String,
}
