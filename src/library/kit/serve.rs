//! The program that `judge` builds from a kit, and the requests that it answers.
//!
//! A project keeps its own copy of this library while `judge` is upgraded, so a request that the
//! copy does not know asks for `judge upgrade`. An empty SHAPE means the small shape whose turn the seed is.
//!
//! | Request | Effect |
//! |---|---|
//! | `shapes` | prints the shapes' names |
//! | `large-shapes` | prints those of the large ones |
//! | `specimen` | prints a few cases of each shape, by which `judge` knows its own examples |
//! | `answer` | prints the brute force's answer to the input on stdin |
//! | `gen SHAPE SEED` | prints the input |
//! | `choices SHAPE SEED` | prints the generator's choices |
//! | `cases SHAPE SEED COUNT DIR` | writes `SEED.in`, then `SEED.out`, for up to COUNT seeds |
//! | `rebuild SHAPE SEED DIR` | the same for one case, from choices on stdin; prints those used |
//! | `replay FIRST COUNT COLOURED` | draws the case on stdin |
//!
//! Where the variable `JUDGE_HAS_BRUTE_FORCE` is set, `judge` has a brute force of its own, and
//! each `SEED.out` is left empty.

use super::{Choices, Film, Kit, Shape};
use crate::{Output, Scanner};
use std::io;
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A batch stops after this long, so that the time limit on a request is in effect one case's.
const BATCH_TIME: Duration = Duration::from_millis(100);

impl Kit {
    #[doc(hidden)]
    pub fn serve(&self) -> ExitCode {
        let arguments: Vec<String> = std::env::args().skip(1).collect();
        match self.answer(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => {
                eprintln!("error: {error}");
                ExitCode::from(2)
            }
        }
    }

    #[doc(hidden)]
    pub fn shape_names(&self) -> Vec<&str> {
        self.shapes.iter().map(|shape| shape.name).collect()
    }

    #[doc(hidden)]
    pub fn specimen(&self) -> String {
        let mut text = String::new();
        for shape in self.shapes {
            for seed in 1..=3 {
                let input = (shape.generate)(&mut Choices::seeded(seed));
                let answer = if shape.small { (self.brute_force)(&input) } else { String::new() };
                text += &format!("{input}{answer}");
            }
        }
        text
    }

    fn answer(&self, request: &[&str]) -> Result<()> {
        let mut output = Output::new(super::answers::take_stdout()?);
        match *request {
            ["shapes"] => self.shapes.iter().for_each(|shape| writeln!(output, "{}", shape.name)),
            ["large-shapes"] => {
                let large = self.shapes.iter().filter(|shape| !shape.small);
                large.for_each(|shape| writeln!(output, "{}", shape.name));
            }
            ["specimen"] => output.text(&self.specimen()),
            ["answer"] => output.text(&(self.brute_force)(&io::read_to_string(io::stdin())?)),
            ["gen", shape, seed] => {
                let seed = seed.parse()?;
                output.text(&(self.shape(shape, seed)?.generate)(&mut Choices::seeded(seed)));
            }
            ["choices", shape, seed] => {
                let mut choices = Choices::seeded(seed.parse()?);
                (self.shape(shape, seed.parse()?)?.generate)(&mut choices);
                choices.made.iter().for_each(|&choice| output.line(choice));
            }
            ["cases", shape, first, count, folder] => {
                let (start, first) = (Instant::now(), first.parse::<u64>()?);
                for seed in (0..count.parse()?).map(|index| first.wrapping_add(index)) {
                    self.write_case(shape, seed, &mut Choices::seeded(seed), folder)?;
                    if start.elapsed() > BATCH_TIME {
                        break;
                    }
                }
            }
            ["rebuild", shape, seed, folder] => {
                let record = io::read_to_string(io::stdin())?;
                let record = record.split_whitespace().map(str::parse);
                let mut choices = Choices::recorded(record.collect::<std::result::Result<_, _>>()?);
                self.write_case(shape, seed.parse()?, &mut choices, folder)?;
                choices.made.iter().for_each(|&choice| output.line(choice));
            }
            ["replay", first, count, coloured] => {
                let draw = self.draw.ok_or("this kit has no drawing; see `Kit::with_drawing`")?;
                let first: u64 = first.parse()?;
                let wanted = first..first.saturating_add(count.parse()?);
                let mut film = Film { wanted, steps: 0, coloured: coloured.parse()?, output };
                draw(&mut Scanner::new(io::stdin()), &mut film)?;
                film.output.flush();
                let last = film.steps.saturating_sub(1);
                if first > last {
                    return Err(format!("there is no step {first}: the last is {last}").into());
                } else if film.wanted.end <= last {
                    eprintln!("The last step is {last}. Go on with --step {}.", film.wanted.end);
                }
            }
            _ => return Err("this project's library is too old; run `judge upgrade`".into()),
        }
        Ok(())
    }

    fn shape(&self, name: &str, seed: u64) -> Result<&Shape> {
        if name.is_empty() {
            return Ok(self.shape_for(seed).ok_or("this kit has no small shape")?);
        }
        let named = self.shapes.iter().find(|shape| shape.name == name);
        Ok(named.ok_or("this kit has no such shape")?)
    }

    /// The input is written first: if the process dies, the files show which half was at fault.
    fn write_case(
        &self,
        shape: &str,
        seed: u64,
        choices: &mut Choices,
        folder: &str,
    ) -> Result<()> {
        let path = Path::new(folder).join(seed.to_string());
        let input = (self.shape(shape, seed)?.generate)(choices);
        let write = |extension, text: &str| {
            std::fs::write(path.with_extension(extension), text)
                .map_err(|error| format!("cannot write to the disk of {folder}: {error}"))
        };
        write("in", &input)?;
        let is_needed = std::env::var_os("JUDGE_HAS_BRUTE_FORCE").is_none();
        Ok(write("out", &if is_needed { (self.brute_force)(&input) } else { String::new() })?)
    }
}
