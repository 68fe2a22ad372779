//! What is to be submitted, and where.

use super::browser::pages;
use super::web_address;
use crate::project::contests::ContestSlot;
use crate::project::{Problem, Project};
use crate::sites::{Service, Site};
use anyhow::{Context, Result};
use cargo_metadata::Edition;
use std::path::PathBuf;
use std::time::Duration;
use url::Url;

/// All of a submission but its text, so that a way can be chosen before the bundle is made.
pub struct Submission {
    pub site: Site,
    /// The problem's page on that site.
    pub url: Option<Url>,
    pub edition: Edition,
    /// Where the bundle is saved.
    pub file: PathBuf,
    /// Where the extension asks for work.
    pub port: u16,
    /// Replaces the usual wait for a verdict, a login or the extension.
    pub wait: Option<Duration>,
}

impl Submission {
    /// The setting `url`, in the form that submitting needs.
    pub fn address(problem: &Problem, site: &Site, url: &str) -> Result<Url> {
        let url = web_address(url).context("in the setting `url`")?;
        if site.service != Some(Service::Codeforces) {
            return Ok(url);
        }
        Ok(pages::with_codeforces_letter(
            &url,
            ContestSlot::letter_of(problem).as_deref(),
        ))
    }

    /// Where a problem's bundle is saved if no flag names a file.
    pub fn usual_file(project: &Project, problem: &Problem) -> PathBuf {
        let folder = Project::scratch_folder(Some(project), "submit");
        folder
            .join(problem.package.name.as_str())
            .join(format!("{}.rs", problem.name()))
    }

    /// Returns the page on which the user can submit by hand.
    pub fn page(&self) -> Result<Url> {
        let on_site = || self.site.home_page()?.parse().ok();
        let page = self
            .url
            .as_ref()
            .map(|url| pages::submit_page(&self.site, url))
            .or_else(on_site);
        page.context("the problem's page is unknown; add it to problem.toml, such as url = \"https://cses.fi/problemset/task/1068\"")
    }
}
