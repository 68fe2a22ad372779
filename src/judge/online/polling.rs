//! Repeats a request until it has an answer. Use this only for a request that changes nothing.

use super::Client;
use anyhow::{Result, anyhow};
use std::time::{Duration, Instant};

const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
/// A server is given up after so many failures in a row, or after it has failed for so long.
const MOST_FAILURES: u32 = 6;
const LONGEST_SILENCE: Duration = Duration::from_secs(60);

pub enum PollResult<T> {
    Done(T),
    /// What to show meanwhile.
    Waiting(String),
}

/// Calls `ask` until it returns `Done`, and gives up after `wait`. `ask` gets the time that is
/// left, and must not take longer. The pause grows slowly, and doubles with each failure in a row.
pub fn poll<T>(
    client: &Client,
    wait: Duration,
    mut ask: impl FnMut(Duration) -> Result<PollResult<T>>,
) -> Result<T> {
    let started = Instant::now();
    let cancel = &client.runner.cancel;
    let time_left = || wait.checked_sub(started.elapsed());
    let mut usual_pause = FIRST_PAUSE;
    let mut failures = 0;
    let mut last_heard = started;
    // The status line is shown for as long as this guard lives.
    let mut _activity = client.activity("waiting for the judge");
    while let Some(left) = time_left() {
        let pause = match ask(left) {
            Ok(PollResult::Done(answer)) => return Ok(answer),
            Ok(PollResult::Waiting(state)) => {
                _activity = client.activity(&state);
                failures = 0;
                last_heard = Instant::now();
                usual_pause = LONGEST_PAUSE.min(usual_pause.mul_f32(1.1));
                usual_pause
            }
            Err(error) => {
                cancel.check()?;
                failures += 1;
                let pause = FIRST_PAUSE * (1 << failures);
                let is_hopeless = failures == MOST_FAILURES
                    || last_heard.elapsed() > LONGEST_SILENCE
                    || time_left() < Some(pause);
                if is_hopeless {
                    return Err(error);
                }
                pause
            }
        };
        cancel.sleep(pause.min(time_left().unwrap_or_default()))?;
    }
    Err(anyhow!("gave up after {} s", wait.as_secs_f64()))
}
