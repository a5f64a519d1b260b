//! Reads `templates/actions.toml`, which has the weighted templates of the expansion's actions.

use super::aspect::{ACTION_PLACEHOLDERS, Aspect};
use super::effect::Effect;
use super::formula::CardFormula;
use crate::base::folder::{Folder, art_path};
use crate::base::message::message;
use crate::base::problem::{Located, Problem};
use crate::base::report::Report;
use crate::base::toml_file;
use crate::base::toml_file::Value;
use crate::deck::deal::MAX_WEIGHT;
use crate::deck::phrase::{Phrase, read_inflected};
use crate::deck::words::INFLECTED;
use crate::draw::art::icons::ICONS_FOLDER;
use crate::games::smackshapes::bounds;

#[derive(Clone, Debug)]
pub struct ActionTemplate {
    pub text: Located<Phrase>,
    pub effect: Effect,
    pub amount: i32,
    pub weight: u32,
    /// The path of an icon that replaces the effect's.
    pub icon: Option<Located<String>>,
    /// An expression that says which cards the action names. Without it, the text's one placeholder does.
    pub cards: Option<Located<CardFormula>>,
}

impl ActionTemplate {
    /// Returns the aspects that the text has placeholders for.
    pub fn aspects(&self) -> Vec<Aspect> {
        Aspect::ALL.into_iter().filter(|aspect| self.text.value.uses(aspect.name())).collect()
    }
}

pub fn read(folder: &Folder, report: &Report) -> Vec<ActionTemplate> {
    let read = toml_file::read(folder, "templates/actions.toml", &["action"], report, |top| {
        let value = top.require("action", "[[action]]")?;
        let list = value.list_of("action templates", 1..=bounds::MAX_ACTION_TEMPLATES)?;
        let templates: Vec<ActionTemplate> = list.iter().filter_map(|value| read_template(value, report)).collect();
        for (i, template) in templates.iter().enumerate() {
            let is_duplicate =
                |other: &&ActionTemplate| other.text.value == template.text.value && other.amount == template.amount;
            if let Some(first) = templates[..i].iter().find(is_duplicate) {
                let hint =
                    format!("line {} has it too; to deal it more often, raise its weight", first.text.place.line());
                let message = message!("repeated-action-text", "duplicate action text");
                report.add(Problem::new(message, hint).at(&template.text.place));
            }
        }
        if templates.len() == list.len() && templates.iter().all(|template| template.weight == 0) {
            value.fault::<()>(
                message!("no-weighted-action", "every action has weight 0, so none can be dealt"),
                "give one a weight of 1 or more",
            );
        }
        Some(templates)
    });
    read.flatten().unwrap_or_default()
}

/// Returns the path of an icon. A name without a folder is looked for in `art/icons/`.
pub fn icon_path(written: &str) -> Result<String, Problem> {
    match written {
        "" => {
            let message = message!("unnamed-icon", "this icon has no name");
            Err(Problem::new(message, format!("name a picture in {ICONS_FOLDER}")))
        }
        path if path.contains(['/', '\\']) => art_path(path),
        name => art_path(&format!("{ICONS_FOLDER}/{name}")),
    }
}

pub fn missing_text_problem(hint: &str) -> Problem {
    Problem::new(message!("missing-action-text", "this action has no text"), hint)
}

fn read_template(value: &Value, report: &Report) -> Option<ActionTemplate> {
    let table = value.table(&["text", "effect", "amount", "weight", "icon", "cards"])?;
    let text = table
        .require("text", "text = \"Ignore the color %color%.\"")
        .and_then(|text| read_inflected(&text, &ACTION_PLACEHOLDERS, &INFLECTED));
    let effect =
        table.require("effect", "effect = \"ignore\"").and_then(|effect| effect.keep(Effect::parse(&effect.text()?)));
    let weight = table.get("weight").map_or(Some(1), |weight| weight.whole(0..=MAX_WEIGHT));
    let icon = table.get("icon").and_then(|icon| icon.parsed(icon_path));
    let cards = table.get("cards").map(|cards| {
        if let Some(effect) = effect {
            cards.keep(effect.check_takes_formula("remove this line"))?;
        }
        cards.parsed(CardFormula::parse_condition)
    });
    let amount = match (effect?, table.get("amount")) {
        (Effect::Add, _) => table.require("amount", "amount = 3").and_then(|amount| amount.whole(bounds::AMOUNTS)),
        (effect, Some(amount)) => amount.keep(effect.check_takes_amount("remove this line")).map(|()| 0),
        (_, None) => Some(0),
    };
    let cards = match cards {
        Some(formula) => Some(formula?),
        None => None,
    };
    // A faulty amount or weight has been reported. A stand-in lets the checks below go on.
    let template = ActionTemplate {
        text: text?,
        effect: effect?,
        amount: amount.unwrap_or_default() as i32,
        weight: weight.unwrap_or(1),
        icon,
        cards,
    };
    let check = |result: Result<(), Problem>| report.keep(result.map_err(|problem| problem.at(&template.text.place)));
    let hint = "use one of %color%, %shape% and %number% in its text, or add a line like: cards = \"number is odd\"";
    check(template.effect.check_naming(template.cards.is_some(), template.aspects().len(), hint));
    if template.text.value.uses("amount") {
        check(template.effect.check_takes_amount("remove %amount%, or change the effect"));
    }
    if template.text.value == Phrase::parse("", &[]).ok()? {
        check(Err(missing_text_problem("say what the players should do")));
    }
    Some(template)
}
