//! `templates/actions.toml`: the weighted templates of the expansion's actions.

use super::aspect::{ACTION_PLACEHOLDERS, Aspect};
use super::effect::Effect;
use super::formula::CardFormula;
use crate::base::folder::{Folder, art_path};
use crate::base::message::message;
use crate::base::problem::{Located, Problem};
use crate::base::report::Report;
use crate::base::toml_file;
use crate::base::toml_file::Value;
use crate::deck::deal::MOST_WEIGHT;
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
    /// The path of its own icon.
    pub icon: Option<Located<String>>,
    /// Names its cards, in place of one placeholder.
    pub cards: Option<Located<CardFormula>>,
}

impl ActionTemplate {
    /// The aspects that its text has placeholders for.
    pub fn aspects(&self) -> Vec<Aspect> {
        Aspect::ALL.into_iter().filter(|aspect| self.text.value.uses(aspect.name())).collect()
    }
}

pub fn read(folder: &Folder, report: &Report) -> Vec<ActionTemplate> {
    let read = toml_file::read(folder, "templates/actions.toml", &["action"], report, |top| {
        let value = top.need("action", "[[action]]")?;
        let list = value.list_of("action templates", 1..=bounds::ACTION_TEMPLATES)?;
        let templates: Vec<ActionTemplate> = list.iter().filter_map(|value| template(value, report)).collect();
        for (i, template) in templates.iter().enumerate() {
            let same =
                |other: &&ActionTemplate| other.text.value == template.text.value && other.amount == template.amount;
            if let Some(first) = templates[..i].iter().find(same) {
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

/// A name by itself is one in `art/icons/`.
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

pub fn no_text(hint: &str) -> Problem {
    Problem::new(message!("missing-action-text", "this action has no text"), hint)
}

fn template(value: &Value, report: &Report) -> Option<ActionTemplate> {
    let table = value.table(&["text", "effect", "amount", "weight", "icon", "cards"])?;
    let text = table
        .need("text", "text = \"Ignore the color %color%.\"")
        .and_then(|text| read_inflected(&text, &ACTION_PLACEHOLDERS, &INFLECTED));
    let effect =
        table.need("effect", "effect = \"ignore\"").and_then(|effect| effect.keep(Effect::parse(&effect.text()?)));
    let weight = table.get("weight").map_or(Some(1), |weight| weight.whole(0..=MOST_WEIGHT));
    let icon = table.get("icon").and_then(|icon| icon.parsed(icon_path));
    let cards = table.get("cards").map(|cards| {
        cards.keep(effect.map_or(Ok(()), |effect| effect.allow_formula("remove this line")))?;
        cards.parsed(CardFormula::test)
    });
    let amount = match (effect?, table.get("amount")) {
        (Effect::Add, _) => table.need("amount", "amount = 3").and_then(|amount| amount.whole(bounds::AMOUNTS)),
        (effect, Some(amount)) => amount.keep(effect.allow_amount("remove this line")).map(|()| 0),
        (_, None) => Some(0),
    };
    let template = ActionTemplate {
        text: text?,
        effect: effect?,
        amount: amount.unwrap_or_default() as i32,
        weight: weight.unwrap_or(1),
        icon,
        cards: cards.map_or(Some(None), |cards| cards.map(Some))?,
    };
    let check = |result: Result<(), Problem>| report.keep(result.map_err(|problem| problem.at(&template.text.place)));
    let hint = "use one of %color%, %shape% and %number% in its text, or add a line like: cards = \"number is odd\"";
    check(template.effect.check_naming(template.cards.is_some(), template.aspects().len(), hint));
    if template.text.value.uses("amount") {
        check(template.effect.allow_amount("remove %amount%, or change the effect"));
    }
    if template.text.value == Phrase::parse("", &[]).ok()? {
        check(Err(no_text("say what the players should do")));
    }
    Some(template)
}
