//! The `.kattisrc` that a person downloads from Kattis.

use crate::online::client::{Fields, ensure_private, is_loopback};
use crate::online::web_address;
use anyhow::{Context, Result, anyhow, ensure};
use ini::{Ini, ParseOption};
use std::path::{Path, PathBuf};
use url::Url;

pub struct Account {
    pub file: PathBuf,
    pub user: String,
    /// The token, the password or both, under the names that the login takes.
    pub(super) secrets: Fields,
    /// The Kattis that issued them.
    pub site: Url,
    pub(super) login_url: Url,
    pub submit_url: Url,
    pub(super) submissions_url: Url,
}

impl Account {
    /// Only the home folder's file is read. If others were laid over it, as Kattis's own client
    /// does, one file could name the host that gets another's token.
    pub fn find() -> Result<Option<Self>> {
        let file = std::env::home_dir().map(|home| home.join(".kattisrc"));
        let Some(file) = file.filter(|file| file.exists()) else {
            return Ok(None);
        };
        let read = || Self::parse(&file, &std::fs::read_to_string(&file)?);
        read()
            .map(Some)
            .with_context(|| format!("cannot read {}", file.display()))
    }

    /// Each Kattis has its own accounts and its own problems. One on this machine is a tunnel or a
    /// mock, and stands for any of them.
    pub fn is_for(&self, problem: &Url) -> bool {
        [&self.site, &self.submit_url]
            .iter()
            .any(|own| own.host() == problem.host())
            || is_loopback(&self.site)
    }

    fn parse(file: &Path, text: &str) -> Result<Self> {
        let plain = ParseOption {
            enabled_quote: false,
            enabled_escape: false,
            ..Default::default()
        };
        let lines: Vec<_> = text
            .trim_start_matches('\u{feff}')
            .lines()
            .map(str::trim)
            .collect();
        // The parser's own message could quote the token.
        let ini = Ini::load_from_str_opt(&lines.join("\n"), plain)
            .map_err(|error| anyhow!("line {} is not of the form `key: value`", error.line))?;
        let value = |section: &str, key: &str| {
            let mut entries = ini.section(Some(section))?.iter();
            let (_, value) = entries.rfind(|(name, _)| name.eq_ignore_ascii_case(key))?;
            Some(value.to_string()).filter(|value| !value.is_empty())
        };
        let host = value("kattis", "hostname").map(|host| format!("https://{host}"));
        let is_bare = |host: &String| host.matches("://").count() == 1;
        ensure!(
            host.as_ref().is_none_or(is_bare),
            "`hostname` takes a name without https://"
        );
        let url = |key: &str, usual_path: &str| {
            let text = value("kattis", key)
                .or(host.as_ref().map(|origin| format!("{origin}/{usual_path}")));
            let text =
                text.with_context(|| format!("[kattis] has no `hostname` and no `{key}`"))?;
            let url = web_address(&text).with_context(|| format!("in `{key}`"))?;
            ensure_private(&url).with_context(|| format!("in `{key}`"))?;
            anyhow::Ok(url)
        };
        let secret = |key: &'static str| Some((key, value("user", key)?));
        let secrets: Fields = ["token", "password"]
            .into_iter()
            .filter_map(secret)
            .collect();
        ensure!(
            !secrets.is_empty(),
            "[user] has no `token` and no `password`"
        );
        let submit_url = url("submissionurl", "submit")?;
        Ok(Self {
            file: file.to_owned(),
            user: value("user", "username").context("[user] has no `username`")?,
            secrets,
            site: host
                .as_deref()
                .map_or(Ok(submit_url.clone()), web_address)?,
            login_url: url("loginurl", "login")?,
            submissions_url: url("submissionsurl", "submissions")?,
            submit_url,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: &str = "# Keep it safe\n[user]\nusername: ann\ntoken: a=b:c#d\\e\"\n\n[kattis]\nhostname: itu.kattis.com\n";

    fn parse(text: &str) -> Result<Account> {
        Account::parse(Path::new(""), text)
    }

    #[test]
    fn a_file_is_read_however_it_was_saved() {
        let typed = PLAIN
            .replace("username: ", "; note\nUserName = ")
            .replace("[k", "  [k");
        for text in [
            PLAIN,
            &format!("\u{feff}{}", PLAIN.replace('\n', " \r\n")),
            &typed,
        ] {
            let account = parse(text).unwrap();
            assert_eq!(account.user, "ann");
            assert_eq!(account.secrets, [("token", "a=b:c#d\\e\"".to_string())]);
            assert_eq!(account.login_url.as_str(), "https://itu.kattis.com/login");
            assert_eq!(
                account.submissions_url.as_str(),
                "https://itu.kattis.com/submissions"
            );
        }
    }

    #[test]
    fn an_account_serves_only_its_own_kattis() {
        let serves = |url: &str| parse(PLAIN).unwrap().is_for(&url.parse().unwrap());
        assert!(serves("https://itu.kattis.com/problems/a"));
        assert!(!serves("https://open.kattis.com/problems/a"));
    }

    #[test]
    fn a_fault_is_named_without_the_token() {
        let open_url = format!("{PLAIN}submissionsurl: http://itu.kattis.com/submissions\n");
        for (text, cause) in [
            (
                open_url,
                "in `submissionsurl`: a token goes only over HTTPS",
            ),
            (PLAIN.replace("hostname", "host"), "no `hostname`"),
            (
                PLAIN.replace("itu.", "https://itu."),
                "a name without https://",
            ),
            (PLAIN.replace("token: ", ""), "no `token`"),
            (PLAIN.replace("[user]", "[User]"), "no `token`"),
        ] {
            let error = format!("{:#}", parse(&text).err().unwrap());
            assert!(error.contains(cause) && !error.contains("c#d"), "{error}");
        }
    }
}
