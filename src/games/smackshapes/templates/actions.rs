//! `templates/actions.toml`: the weighted templates of the expansion's actions.

use super::formula::Formula;
use crate::base::folder::{Folder, art_path};
use crate::base::hints::suggest;
use crate::base::input::folded;
use crate::base::problem::{Located, Problem};
use crate::base::report::Report;
use crate::base::toml_file;
use crate::base::toml_file::Value;
use crate::deck::phrase::{Phrase, read_inflected};
use crate::deck::words::INFLECTED;
use crate::games::smackshapes::bounds;
use crate::layout::ICONS_FOLDER;

pub const ACTION_PLACEHOLDERS: [&str; 4] = ["color", "shape", "number", "amount"];

/// A way to name cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aspect {
    Color,
    Shape,
    Number,
}

impl Aspect {
    pub const ALL: [Aspect; 3] = [Aspect::Color, Aspect::Shape, Aspect::Number];

    pub fn name(self) -> &'static str {
        ACTION_PLACEHOLDERS[self as usize]
    }
}

/// A color, shape or number that an action speaks of.
pub type Named = (Aspect, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Ignore,
    Trump,
    ReverseShapes,
    ReverseNumbers,
    Add,
    None,
}

impl Effect {
    pub const ALL: [Effect; 6] =
        [Effect::Ignore, Effect::Trump, Effect::ReverseShapes, Effect::ReverseNumbers, Effect::Add, Effect::None];
    const NAMES: [&str; 6] = ["ignore", "trump", "reverse-shapes", "reverse-numbers", "add", "none"];

    pub fn name(self) -> &'static str {
        Effect::NAMES[self as usize]
    }

    pub fn parse(text: &str) -> Result<Effect, Problem> {
        let name = folded(text).replace([' ', '_', '–'], "-");
        let effect = Effect::ALL.into_iter().find(|effect| effect.name() == name);
        effect.ok_or_else(|| Problem::new(format!("unknown effect `{text}`"), suggest(&name, &Effect::NAMES)))
    }

    /// Whether it applies to some cards only.
    pub fn names_cards(self) -> bool {
        matches!(self, Effect::Ignore | Effect::Trump | Effect::Add)
    }
}

#[derive(Clone, Debug)]
pub struct ActionTemplate {
    pub text: Located<Phrase>,
    pub effect: Effect,
    pub amount: i32,
    pub weight: u32,
    /// The path of its own icon.
    pub icon: Option<Located<String>>,
    /// Names its cards, in place of one placeholder.
    pub cards: Option<Located<Formula>>,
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
                report.add(Problem::new("duplicate action text", hint).at(&template.text.place));
            }
        }
        if templates.len() == list.len() && templates.iter().all(|template| template.weight == 0) {
            value.fault::<()>("every action has weight 0, so none can be dealt", "give one a weight of 1 or more");
        }
        Some(templates)
    });
    read.flatten().unwrap_or_default()
}

/// A name by itself is one in `art/icons/`.
pub fn icon_path(written: &str) -> Result<String, Problem> {
    match written {
        "" => Err(Problem::new("this icon has no name", format!("name a picture in {ICONS_FOLDER}"))),
        path if path.contains(['/', '\\']) => art_path(path),
        name => art_path(&format!("{ICONS_FOLDER}/{name}")),
    }
}

pub fn names_no_cards(hint: &str) -> Problem {
    Problem::new("only the effects `ignore`, `trump` and `add` name cards", hint)
}

fn template(value: &Value, report: &Report) -> Option<ActionTemplate> {
    let table = value.table(&["text", "effect", "amount", "weight", "icon", "cards"])?;
    let text = table
        .need("text", "text = \"Ignore the color %color%.\"")
        .and_then(|text| read_inflected(&text, &ACTION_PLACEHOLDERS, &INFLECTED));
    let effect =
        table.need("effect", "effect = \"ignore\"").and_then(|effect| effect.keep(Effect::parse(&effect.text()?)));
    let weight = table.get("weight").map_or(Some(1), |weight| weight.whole(0..=10_000));
    let icon = table.get("icon").and_then(|icon| icon.parsed(icon_path));
    let cards = table.get("cards").map(|cards| match effect.is_none_or(Effect::names_cards) {
        true => cards.parsed(Formula::test),
        false => cards.keep(Err(names_no_cards("remove this line"))),
    });
    let amount = match (effect?, table.get("amount")) {
        (Effect::Add, _) => table.need("amount", "amount = 3").and_then(|amount| amount.whole(bounds::AMOUNTS)),
        (_, Some(amount)) => amount.fault("only the effect `add` has an amount", "remove this line"),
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
    let fault = |message: String, hint: &str| report.add(Problem::new(message, hint).at(&template.text.place));
    if template.effect.names_cards() && template.cards.is_none() && template.aspects().len() != 1 {
        let message =
            format!("an action with the effect `{}` must name cards in exactly one way", template.effect.name());
        fault(
            message,
            "use one of %color%, %shape% and %number% in its text, or add a line like: cards = \"number is odd\"",
        );
    }
    if template.effect != Effect::Add && template.text.value.uses("amount") {
        fault("only the effect `add` has an %amount%".into(), "remove the placeholder, or change the effect");
    }
    if template.text.value == Phrase::parse("", &[]).ok()? {
        fault("this action has no text".into(), "say what the players should do");
    }
    Some(template)
}
