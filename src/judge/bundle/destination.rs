//! Which judge a bundle is for.

use crate::project::Problem;
use crate::sites::{Form, Site};
use anyhow::{Result, ensure};
use cargo_metadata::Edition;

/// The judge to bundle for, and in what edition.
pub struct Destination {
    pub site: Site,
    /// The problem's page there.
    pub url: Option<String>,
    pub edition: Edition,
}

impl Destination {
    /// The problem's own judge and its usual edition, unless the flags give a `judge` or a `year`.
    pub fn of(problem: Problem, judge: Option<&str>, year: Option<&str>) -> Result<Self> {
        let settings = problem.settings()?;
        let own_site = settings.site(problem.sites);
        let (site, is_own) = match judge {
            Some(name) => {
                let site = problem.sites.named(name)?;
                let own_site = own_site.unwrap_or_default();
                let is_own = own_site.is_some_and(|own| own.name == site.name);
                let fits = site.form == Form::Program || is_own || own_site.is_none();
                ensure!(fits, "{} is not a LeetCode problem", problem.label());
                (site.clone(), is_own)
            }
            None => (own_site?.cloned().unwrap_or_default(), true),
        };
        let is_hosted = |url: &String| {
            problem
                .sites
                .hosting(url)
                .is_some_and(|host| host.name == site.name)
        };
        let url = settings.url.filter(|url| is_own || is_hosted(url));
        let edition = match year {
            Some(year) => serde_json::from_value::<Edition>(year.into())?,
            None => site.edition_for(problem.target.edition),
        };
        Ok(Self { site, url, edition })
    }
}
