//! A rule of the engine's extended families, with the text that it borrows.

use std::fmt;
use std::sync::Arc;

use lifelet::rule::{ExtendedRule, RuleError};
use self_cell::self_cell;

self_cell!(
    struct Parsed {
        owner: String,
        #[covariant]
        dependent: ExtendedRule,
    }
);

/// Copies share their text, which for a table can be megabytes.
#[derive(Clone)]
pub struct OwnedExtended {
    parsed: Arc<Parsed>,
    /// A table's `.rule` file, if its name would not find that again.
    pub source: Option<Arc<str>>,
}

impl OwnedExtended {
    pub fn parse(text: String) -> Result<Self, RuleError> {
        let parsed = Parsed::try_new(text, |text| ExtendedRule::parse(text))?;
        Ok(Self { parsed: Arc::new(parsed), source: None })
    }

    pub fn get(&self) -> &ExtendedRule<'_> {
        self.parsed.borrow_dependent()
    }

    /// Text that the engine reads with no file to look in: for a table, all of it.
    pub fn whole_text(&self) -> String {
        match self.get() {
            ExtendedRule::Table(_) => self.parsed.borrow_owner().clone(),
            rule => rule.to_string(),
        }
    }
}

impl PartialEq for OwnedExtended {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.parsed, &other.parsed) || self.get() == other.get()
    }
}

impl fmt::Debug for OwnedExtended {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}
