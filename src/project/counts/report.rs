//! Formats the counts as a table for people, and as JSON for programs.

use serde_json::{Value, json};

use super::odds::Odds;
use super::summary::Counts;
use super::tally::{ComponentCounts, FieldCounts, ValueCount};
use crate::base::columns::aligned;
use crate::base::hints::{counted, excerpt};
use crate::deck::list::{JSON_FORMAT, as_json};

const MAX_BAR_LENGTH: usize = 30;

/// Formats a share from 0 to 1. What is possible never reads as 0%, and what is not certain never reads as 100%.
pub(super) fn percent(share: f64) -> String {
    const CERTAIN: f64 = 1.0 - 1e-12;
    match format!("{:.1}%", 100.0 * share) {
        text if text == "0.0%" && share > 0.0 => "<0.1%".into(),
        text if text == "100.0%" && share < CERTAIN => ">99.9%".into(),
        text => text,
    }
}

/// Formats a number with at most two decimals.
pub(super) fn decimal(number: f64) -> String {
    ((number * 100.0).round() / 100.0).to_string()
}

fn bar(share_of_longest: f64) -> String {
    "█".repeat((share_of_longest * MAX_BAR_LENGTH as f64).round() as usize)
}

impl Counts {
    pub fn table(&self) -> String {
        let title = format!("{} {}", self.title, self.version).trim().replace(char::is_control, " ");
        let mut blocks = Vec::new();
        if self.components.iter().any(|component| component.name.is_some()) {
            blocks.push(format!("{title}: {}", counted(self.pieces(), "piece")));
        }
        for component in self.components.iter().filter(|component| !self.is_narrowed || !component.fields.is_empty()) {
            let pieces = counted(component.pieces, if component.is_cards { "card" } else { "piece" });
            let name = component.name.as_ref().unwrap_or(&title);
            blocks.push(format!("{name}: {pieces}, {} different", component.different));
            blocks.extend(component.fields.iter().map(|field| field_table(field, component.pieces)));
        }
        if let Some(odds) = &self.odds {
            blocks.push(odds_table(odds));
        }
        blocks.join("\n\n") + "\n"
    }

    pub fn json(&self) -> String {
        let components: Value = self.components.iter().map(component_json).collect();
        let mut all = json!({
            "format": JSON_FORMAT, "title": self.title, "seed": self.seed, "pieces": self.pieces(), "components": components,
        });
        if let Some(Odds { hand, wanted, components, pile, matching, chances }) = &self.odds {
            all["hand"] =
                json!({"size": hand, "want": wanted, "components": components, "pieces": pile, "matching": matching});
            all["odds"] = json!(chances);
        }
        format!("{all:#}\n")
    }
}

fn field_table(field: &FieldCounts, pieces: usize) -> String {
    let max_count = field.values.iter().map(|count| count.pieces).max().unwrap_or(1);
    let line = |count: &ValueCount| {
        let value = if count.value.is_blank() { "(blank)".into() } else { excerpt(&count.value.to_string()) };
        let share = percent(count.pieces as f64 / pieces as f64);
        vec![
            format!("  {value}"),
            format!("{:>5}", count.pieces),
            format!("{share:>6}"),
            bar(count.pieces as f64 / max_count as f64),
        ]
    };
    let header = vec![format!("  {}", field.name), "count".into(), " share".into()];
    let table = aligned(&[header].into_iter().chain(field.values.iter().map(line)).collect::<Vec<_>>());
    match field.averages() {
        Some([mean, median]) => format!("{table}\n  mean {}, median {}", decimal(mean), decimal(median)),
        None => table,
    }
}

fn odds_table(odds: &Odds) -> String {
    let Odds { hand, wanted, components, pile, matching, chances } = odds;
    let source = if components.is_empty() { String::new() } else { format!(" of {}", components.join(" and ")) };
    let likeliest = chances.iter().copied().fold(0.0, f64::max);
    let line = |held: usize| {
        let [exactly, at_least] = [chances[held], odds.at_least(held)].map(percent);
        vec![format!("  {held:>4}"), format!("{exactly:>7}"), format!("{at_least:>8}"), bar(chances[held] / likeliest)]
    };
    let header = ["  such", "exactly", "at least"].map(String::from).into();
    let table = aligned(&[header].into_iter().chain(odds.possible().map(line)).collect::<Vec<_>>());
    format!(
        "`{wanted}` is true of {matching} of the {}{source}. In a hand of {hand}:\n\n{table}",
        counted(*pile, "card")
    )
}

fn component_json(component: &ComponentCounts) -> Value {
    let field = |field: &FieldCounts| {
        let count = |count: &ValueCount| json!({"value": as_json(&count.value), "count": count.pieces});
        let [mean, median] = field.averages().map_or([None; 2], |averages| averages.map(Some));
        json!({"field": field.name, "counts": field.values.iter().map(count).collect::<Value>(), "mean": mean, "median": median})
    };
    let fields: Value = component.fields.iter().map(field).collect();
    json!({"name": component.name, "pieces": component.pieces, "different": component.different, "by": fields})
}
