//! One page with the history as a chart, and some runs input by input. It has no script, and loads
//! nothing. Pictures and outputs are only linked, so what they hold never becomes a part of the page.

use super::numbers::{conclusion, mean_change, score_or_verdict, shown};
use crate::scoring::{Bests, Run, RunComparison, RunStore, ScoredInput, Tally};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use quick_xml::escape::escape;
use std::path::{Component, Path};

/// The chart's plotting area, and the margin around it for labels.
const WIDTH: f64 = 600.0;
const HEIGHT: f64 = 200.0;
const MARGIN: f64 = 50.0;
const GRID_STEPS: usize = 4;
const MOST_RUN_LABELS: usize = 15;

pub struct ScorePage<'a> {
    pub problem: &'a str,
    pub store: &'a RunStore,
    pub runs: &'a [Run],
    pub bests: &'a Bests<'a>,
    /// The folder that the page will be in, as links start there.
    pub folder: &'a Path,
}

impl ScorePage<'_> {
    /// The page with the newest run input by input.
    pub fn with_newest_run(&self) -> String {
        let Some(run) = self.runs.last() else {
            return self.around("");
        };
        let mut rows = String::new();
        for input in &run.inputs {
            rows += &format!(
                "<tr>{}{}</tr>\n",
                name_cells(input),
                self.score_cells(run, input)
            );
        }
        self.around(&format!(
            "<h2>Inputs of {}</h2>\n<table>\n<tr><th class=text>input<th class=text>first line<th>score<th>relative<th>ms<th class=text>files</tr>\n{rows}</table>\n",
            run.name()
        ))
    }

    /// The page with two runs side by side. `groups` are those of `--by`, if any.
    pub fn with_comparison(
        &self,
        comparison: &RunComparison,
        groups: &[(String, Tally)],
    ) -> String {
        let [first, second] = [comparison.first, comparison.second].map(Run::name);
        let mut tallies = tally_row("all", &comparison.tally());
        for (label, tally) in groups {
            tallies += &tally_row(label, tally);
        }
        let mut rows = String::new();
        for change in &comparison.changes {
            let class = match change.points {
                points if points > 0.0 => "better",
                points if points < 0.0 => "worse",
                _ => "same",
            };
            rows += &format!(
                "<tr>{}{}{}<td class={class}>{:+.3}</tr>\n",
                name_cells(change.after),
                self.score_cells(comparison.first, change.before),
                self.score_cells(comparison.second, change.after),
                change.points
            );
        }
        let columns = "<th>relative<th>ms<th class=text>files";
        self.around(&format!(
            "<h2>Is {second} better than {first}?</h2>\n<p>{}</p>\n\
             <table>\n<tr><th class=text>inputs<th>better<th>worse<th>same<th class=text>mean change</tr>\n{tallies}</table>\n\
             <h2>Input by input</h2>\n<table>\n<tr><th class=text>input<th class=text>first line<th>{first}{columns}<th>{second}{columns}<th>change</tr>\n{rows}</table>\n",
            conclusion(comparison)
        ))
    }

    /// Puts the heading and the history before `details`.
    fn around(&self, details: &str) -> String {
        let title = format!("Scores of {}", escape(self.problem));
        format!(
            "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n<meta name=viewport content=\"width=device-width\">\n\
             <title>{title}</title>\n<style>\n{}</style>\n<h1>{title}</h1>\n\
             <h2>Mean relative score of each run</h2>\n{}{}{details}</html>\n",
            include_str!("page.css"),
            self.chart(),
            self.history_table()
        )
    }

    /// A line through the runs. The scale goes from a little below the lowest of them up to 100.
    fn chart(&self) -> String {
        let means: Vec<f64> = self
            .runs
            .iter()
            .map(|run| self.bests.summary(run).mean_relative)
            .collect();
        let gap = 100.0 - means.iter().copied().fold(100.0, f64::min);
        let span = [0.04, 0.2, 1.0, 4.0, 10.0, 20.0, 40.0]
            .into_iter()
            .find(|&span| span >= gap)
            .unwrap_or(100.0);
        let height_of = |mean: f64| MARGIN / 2.0 + (100.0 - mean) / span * HEIGHT;
        let mut shapes = String::new();
        for step in 0..=GRID_STEPS {
            let mean = 100.0 - span * step as f64 / GRID_STEPS as f64;
            let y = height_of(mean);
            shapes += &format!(
                "<line x1='{MARGIN}' x2='{}' y1='{y:.1}' y2='{y:.1}'/><text x='{}' y='{:.1}' text-anchor='end'>{mean:.2}</text>\n",
                MARGIN + WIDTH,
                MARGIN - 6.0,
                y + 4.0
            );
        }
        let mut points = String::new();
        let mut dots = String::new();
        for (position, (run, mean)) in self.runs.iter().zip(means).enumerate() {
            let x = MARGIN + WIDTH * (position as f64 + 0.5) / self.runs.len() as f64;
            let y = height_of(mean);
            points += &format!("{x:.1},{y:.1} ");
            let class = if run.inputs.iter().any(|input| input.score.is_none()) {
                "failed"
            } else {
                "passed"
            };
            dots += &format!(
                "<circle class='{class}' cx='{x:.1}' cy='{y:.1}' r='4'><title>{}: {mean:.3} {}</title></circle>\n",
                run.name(),
                escape(&run.note)
            );
            if position.is_multiple_of(self.runs.len().div_ceil(MOST_RUN_LABELS)) {
                dots += &format!(
                    "<text x='{x:.1}' y='{}' text-anchor='middle'>{}</text>\n",
                    HEIGHT + MARGIN,
                    number_of(run)
                );
            }
        }
        format!(
            "<svg viewBox='0 0 {} {}' role='img'>\n{shapes}<polyline points='{points}'/>\n{dots}</svg>\n",
            WIDTH + MARGIN + 10.0,
            HEIGHT + MARGIN + 10.0
        )
    }

    fn history_table(&self) -> String {
        let mut rows = String::new();
        for run in self.runs {
            let summary = self.bests.summary(run);
            rows += &format!(
                "<tr><td>{}<td>{}<td>{}<td>{}<td>{}<td>{:.3}<td class=text>{}</tr>\n",
                number_of(run),
                escape(&run.time),
                run.inputs.len(),
                summary.failures,
                summary.mean.map_or("-".into(), shown),
                summary.mean_relative,
                escape(&run.note)
            );
        }
        format!(
            "<table>\n<tr><th>run<th>time<th>inputs<th>failed<th>mean<th>relative<th class=text>note</tr>\n{rows}</table>\n"
        )
    }

    fn score_cells(&self, run: &Run, input: &ScoredInput) -> String {
        let mut links = Vec::new();
        for (label, name) in [("picture", &input.picture), ("output", &input.output)] {
            if let Some(file) = self.store.kept_file(run, name) {
                links.push(format!(
                    "<a href=\"{}\">{label}</a>",
                    link(self.folder, &file)
                ));
            }
        }
        format!(
            "<td class={}>{}<td>{:.3}<td>{:.0}<td class=text>{}",
            if input.score.is_some() {
                "passed"
            } else {
                "worse"
            },
            escape(score_or_verdict(input)),
            self.bests.relative(input),
            input.wall_ms,
            links.join(" ")
        )
    }
}

fn number_of(run: &Run) -> String {
    run.number.map_or("new".into(), |number| number.to_string())
}

fn name_cells(input: &ScoredInput) -> String {
    format!(
        "<td class=text>{}<td class=text>{}",
        escape(&input.name),
        escape(format!("{:.30}", input.parameters.join(" ")))
    )
}

fn tally_row(label: &str, tally: &Tally) -> String {
    format!(
        "<tr><td class=text>{}<td>{}<td>{}<td>{}<td class=text>{}</tr>\n",
        escape(label),
        tally.better,
        tally.worse,
        tally.same,
        mean_change(tally)
    )
}

/// A relative address that leads from `folder` to `file`, so that the project can be moved.
fn link(folder: &Path, file: &Path) -> String {
    const ESCAPED: &percent_encoding::AsciiSet =
        &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');
    let [folder, file] = [folder, file].map(|path| path.canonicalize().unwrap_or(path.into()));
    let shared = folder
        .components()
        .zip(file.components())
        .take_while(|(a, b)| a == b)
        .count();
    let ups = folder
        .components()
        .skip(shared)
        .map(|_| Component::ParentDir);
    let parts = ups.chain(file.components().skip(shared));
    let parts = parts
        .map(|part| utf8_percent_encode(&part.as_os_str().to_string_lossy(), ESCAPED).to_string());
    parts.collect::<Vec<String>>().join("/")
}
