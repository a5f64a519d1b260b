//! Resolves inheritance: `extends` between layouts, and `like` between elements.

use indexmap::IndexMap;

use super::raw::{RawElement, RawLayout};
use crate::base::hints::suggest;
use crate::base::input::folded;
use crate::base::limits;
use crate::base::message::{Message, message};
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::deck::field::field_name;

/// Returns `base` with `overrides` applied. A key replaces the old one, a box replaces the whole box, a child is merged
/// into the child of the same name, and new children come last.
fn merged(mut base: RawElement, overrides: &RawElement) -> RawElement {
    if overrides.has_box {
        base.keys.retain(|name, _| !name.starts_with("box."));
    }
    base.keys.extend(overrides.keys.clone());
    for (name, child) in &overrides.children {
        let child = base.children.get(name).map_or_else(|| child.clone(), |old| merged(old.clone(), child));
        base.children.insert(name.clone(), child);
    }
    RawElement { place: overrides.place.clone(), has_box: base.has_box || overrides.has_box, ..base }
}

/// Returns the key that a layout is looked up by: `Action Card.toml` gives `action_card`.
pub fn layout_key(name: &str) -> String {
    field_name(folded(name).trim_end_matches(".toml"))
}

/// Merges a layout onto all those that it extends. Returns `None` if one of them is unknown or could not be read, or if
/// they form a circle.
pub fn resolve_extends(
    layout: &RawLayout,
    all: &IndexMap<String, Option<RawLayout>>,
    report: &Report,
) -> Option<RawElement> {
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
    Some(chain.into_iter().rev().fold(base, merged))
}

/// Copies the element that each `like` names.
pub struct LikeResolver<'a> {
    root: &'a RawElement,
    /// How many elements have been made. A few lines can ask for millions, so there is a limit.
    element_count: usize,
    /// The paths of the elements that are being resolved. A `like` that leads to one of them is circular.
    in_progress: Vec<Vec<&'a str>>,
}

impl<'a> LikeResolver<'a> {
    /// Returns a copy of `root` in which every `like` is resolved.
    pub fn resolve(root: &'a RawElement) -> Result<RawElement, Problem> {
        LikeResolver { root, element_count: 0, in_progress: Vec::new() }.resolve_element(root, Vec::new())
    }

    fn resolve_element(&mut self, element: &'a RawElement, path: Vec<&'a str>) -> Result<RawElement, Problem> {
        // The layout's root does not count as an element.
        self.element_count += usize::from(!path.is_empty());
        if self.element_count > limits::ELEMENTS {
            let message = message!(
                "too-many-elements",
                "this layout is over the limit of {limit} elements, with those that `like` copies",
                limit = limits::ELEMENTS
            );
            return Err(Problem::new(message, "repeat an element with `each`").at(&element.place));
        }
        self.in_progress.push(path.clone());
        let mut resolved = RawElement {
            place: element.place.clone(),
            keys: element.keys.clone(),
            has_box: element.has_box,
            children: IndexMap::new(),
        };
        for (name, child) in &element.children {
            let child_path = [&path[..], &[name]].concat();
            resolved.children.insert(name.clone(), self.resolve_element(child, child_path)?);
        }
        if let Some(like) = element.keys.get("like") {
            let (other_path, other) =
                self.find(&like.value.to_string(), &path).map_err(|problem| problem.at(&like.place))?;
            let mut base = self.resolve_element(other, other_path)?;
            // An element that is there only to be copied is hidden, and its copies are not.
            base.keys.retain(|name, value| {
                name != "when" || !["FALSE", "false"].contains(&value.value.to_string().as_str())
            });
            resolved = merged(base, &resolved);
        }
        self.in_progress.pop();
        Ok(resolved)
    }

    /// Finds the element that `like = name` means in the element at the path `from`, and returns it with its path.
    /// Siblings are searched first, and then each level further out. Dots in `name` lead to children.
    fn find(&self, name: &str, from: &[&'a str]) -> Result<(Vec<&'a str>, &'a RawElement), Problem> {
        let follow = |path: &mut dyn Iterator<Item = &str>| {
            let mut found_path = Vec::new();
            let mut element = self.root;
            for part in path {
                let (name, child) = element.children.get_key_value(part)?;
                found_path.push(name.as_str());
                element = child;
            }
            Some((found_path, element))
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
        let is_too_deep = self.in_progress.len() > 2 * limits::NESTING;
        candidates.find(|(path, _)| !self.in_progress.contains(path) && !is_too_deep).ok_or_else(|| {
            let message =
                message!("circular-like", "`{name}` leads back to this element, or through too many others", name);
            Problem::new(message, "name an element that is like no other")
        })
    }
}
