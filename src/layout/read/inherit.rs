//! Follows `extends` and `like`.

use indexmap::IndexMap;

use super::raw::{RawElement, RawLayout};
use crate::base::hints::suggest;
use crate::base::input::folded;
use crate::base::limits;
use crate::base::message::{Message, message};
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::deck::field::field_name;

/// `base` with what `changes` says: a key replaces the old one, a box replaces the whole box,
/// a child changes the child of its name, and new children come last.
fn changed(mut base: RawElement, changes: &RawElement) -> RawElement {
    if changes.has_box {
        base.keys.retain(|name, _| !name.starts_with("box."));
    }
    base.keys.extend(changes.keys.clone());
    for (name, child) in &changes.children {
        let child = base.children.get(name).map_or_else(|| child.clone(), |old| changed(old.clone(), child));
        base.children.insert(name.clone(), child);
    }
    RawElement { place: changes.place.clone(), has_box: base.has_box || changes.has_box, ..base }
}

/// A layout's name as it is looked up: `Action Card.toml` is `action_card`.
pub fn layout_key(name: &str) -> String {
    field_name(folded(name).trim_end_matches(".toml"))
}

/// The layout on top of all those that it extends. A layout that could not be read is `None`.
pub fn extended(layout: &RawLayout, all: &IndexMap<String, Option<RawLayout>>, report: &Report) -> Option<RawElement> {
    let mut chain = vec![&layout.0];
    while let Some(parent) = chain[chain.len() - 1].keys.get("extends") {
        let name = parent.value.to_string();
        let fault = |message: Message, hint: String| report.add(Problem::new(message, hint).at(&parent.place));
        let Some(found) = all.get(&layout_key(&name)) else {
            let message = message!("unknown-layout", "there is no layout `{name}`", name);
            fault(message, suggest(&name, &all.keys().map(String::as_str).collect::<Vec<_>>()));
            return None;
        };
        let found = &found.as_ref()?.0;
        if chain.iter().any(|known| std::ptr::eq(*known, found)) || chain.len() > limits::NESTING {
            let message = message!(
                "circular-extends",
                "these layouts extend one another in a circle, or past the limit of {limit}",
                limit = limits::NESTING
            );
            fault(message, "let them all extend one that extends nothing".into());
            return None;
        }
        chain.push(found);
    }
    let base = chain.pop()?.clone();
    Some(chain.into_iter().rev().fold(base, changed))
}

/// Copies what each `like` names. It counts the copies, since a few lines can ask for millions.
pub struct Liker<'a> {
    root: &'a RawElement,
    made: usize,
    /// The elements that are being worked on, each by its path.
    open: Vec<Vec<&'a str>>,
}

impl<'a> Liker<'a> {
    pub fn resolve(root: &'a RawElement) -> Result<RawElement, Problem> {
        Liker { root, made: 0, open: Vec::new() }.element(root, Vec::new())
    }

    fn element(&mut self, element: &'a RawElement, path: Vec<&'a str>) -> Result<RawElement, Problem> {
        // The layout itself is no element.
        self.made += usize::from(!path.is_empty());
        if self.made > limits::ELEMENTS {
            let message = message!(
                "too-many-elements",
                "this layout is over the limit of {limit} elements, with those that `like` copies",
                limit = limits::ELEMENTS
            );
            return Err(Problem::new(message, "repeat an element with `each`").at(&element.place));
        }
        self.open.push(path.clone());
        let mut own = RawElement {
            place: element.place.clone(),
            keys: element.keys.clone(),
            has_box: element.has_box,
            children: IndexMap::new(),
        };
        for (name, child) in &element.children {
            own.children.insert(name.clone(), self.element(child, [&path[..], &[name]].concat())?);
        }
        if let Some(like) = element.keys.get("like") {
            let (other_path, other) =
                self.find(&like.value.to_string(), &path).map_err(|problem| problem.at(&like.place))?;
            let mut base = self.element(other, other_path)?;
            // An element that is there only to be copied is hidden, and its copies are not.
            base.keys.retain(|name, value| {
                name != "when" || !["FALSE", "false"].contains(&value.value.to_string().as_str())
            });
            own = changed(base, &own);
        }
        self.open.pop();
        Ok(own)
    }

    /// By its name beside the element, or further out; dots lead to children.
    fn find(&self, name: &str, from: &[&'a str]) -> Result<(Vec<&'a str>, &'a RawElement), Problem> {
        let follow = |path: &mut dyn Iterator<Item = &str>| {
            let mut found = (Vec::new(), self.root);
            for part in path {
                let (name, child) = found.1.children.get_key_value(part)?;
                found.0.push(name.as_str());
                found.1 = child;
            }
            Some(found)
        };
        let mut candidates = (0..from.len())
            .rev()
            .filter_map(|depth| follow(&mut from[..depth].iter().copied().chain(name.split('.'))))
            .peekable();
        if candidates.peek().is_none() {
            let scopes = (0..from.len()).filter_map(|depth| follow(&mut from[..depth].iter().copied()));
            let names: Vec<&str> = scopes.flat_map(|(_, scope)| scope.children.keys().map(String::as_str)).collect();
            let message = message!("unknown-element", "there is no element `{name}`", name);
            return Err(Problem::new(message, suggest(name, &names)));
        }
        candidates.find(|(path, _)| !self.open.contains(path) && self.open.len() <= 2 * limits::NESTING).ok_or_else(
            || {
                let message =
                    message!("circular-like", "`{name}` leads back to this element, or through too many others", name);
                Problem::new(message, "name an element that is like no other")
            },
        )
    }
}
