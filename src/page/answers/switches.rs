//! The page's settings, as a query. One that is absent or empty is left to its default.

use std::collections::BTreeMap;

use smackshapes::{DealOptions, PrintOptions, Sets};

/// Each has the name of its key in `[print]`. `ink` is `ink-friendly`.
pub const PRINT_SWITCHES: [&str; 22] = [
    "paper",
    "landscape",
    "margin",
    "flip",
    "back-offset",
    "card",
    "gap",
    "bleed",
    "marks",
    "pack",
    "backs",
    "side",
    "dpi",
    "ink",
    "compact",
    "quality",
    "max-size",
    "copies",
    "rules",
    "box",
    "thickness",
    "sleeve",
];
const DEAL_SWITCHES: [&str; 6] = ["lang", "seed", "sets", "expansion", "component", "only"];

pub fn print_key(switch: &str) -> &str {
    if switch == "ink" { "ink-friendly" } else { switch }
}

#[derive(Clone, Default, PartialEq)]
pub struct Query(BTreeMap<String, String>);

impl Query {
    pub fn parse(text: &str) -> Query {
        Query(form_urlencoded::parse(text.as_bytes()).into_owned().collect())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(|value| value.trim()).filter(|value| !value.is_empty())
    }

    fn list(&self, name: &str) -> Option<impl Iterator<Item = &str>> {
        self.get(name).map(|items| items.split(',').map(str::trim).filter(|item| !item.is_empty()))
    }

    /// Without what only one question needs.
    pub fn switches(&self) -> Query {
        let names = PRINT_SWITCHES.into_iter().chain(DEAL_SWITCHES);
        Query(names.filter_map(|name| Some((name.into(), self.get(name)?.into()))).collect())
    }

    pub fn deal_options(&self) -> Result<DealOptions, String> {
        let mut options = DealOptions::new();
        if let Some(seed) = self.get("seed") {
            let refusal =
                |_| format!("error: `{seed}` is not a seed\n = hint: type a whole number, or clear the field");
            options = options.seed(seed.parse().map_err(refusal)?);
        }
        if let Some(names) = self.list("component") {
            options = options.components(names);
        }
        Ok(match (self.get("sets"), self.get("expansion")) {
            (Some("expansion"), _) => options.sets(Sets::Expansion),
            (Some("both"), _) | (None, Some("1")) => options.sets(Sets::Both),
            (None, None) => options,
            _ => options.sets(Sets::Base),
        })
    }

    pub fn print_options(&self) -> PrintOptions {
        let set = PRINT_SWITCHES.into_iter().filter_map(|name| Some((print_key(name), self.get(name)?)));
        let options = set.fold(PrintOptions::new(), |options, (key, text)| options.set(key, text));
        self.list("only").into_iter().fold(options, PrintOptions::only)
    }
}
