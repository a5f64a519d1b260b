//! What an element takes from a base, through `extends` or `like`.

use super::side::{ElementPath, OpenSide, as_parts, find, written};
use super::toml::TomlText;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::toml_text::toml_string;
use crate::print::Printable;

/// One element that is `like` another.
pub struct Like {
    pub user: Vec<String>,
    pub model: Vec<String>,
    /// As the key gives it.
    name: String,
}

impl Like {
    /// The model is looked for beside the element, and then further out.
    fn of(side: &OpenSide, user: &ElementPath) -> Option<Like> {
        let name = written(side.element(user).ok()?, "like")?.as_str()?.to_string();
        let parts: Vec<String> = name.split('.').map(String::from).collect();
        let mut candidates = (0..user.len()).rev().map(|depth| [&user[..depth], &parts].concat());
        let model = candidates.find(|path| !user.starts_with(path) && side.element(path).is_ok())?;
        Some(Like { user: user.into(), model, name })
    }
}

/// Each `like` that is written in the layout's own file.
pub fn likes(side: &OpenSide, toml: &TomlText) -> Vec<Like> {
    toml.keys_called("like").iter().filter_map(|key| Like::of(side, &key[..key.len() - 1])).collect()
}

/// Keeps each `like` true after the element at `old` has become that at `new`.
pub fn follow(likes: &[Like], toml: &mut TomlText, old: &ElementPath, new: &ElementPath) -> Result<(), Problem> {
    let moved = |path: &ElementPath| path.strip_prefix(old).map_or(path.to_vec(), |rest| [new, rest].concat());
    for like in likes {
        let (user, model) = (moved(&like.user), moved(&like.model));
        // It is written as briefly as before, if that still leads there.
        let outer = model.len().saturating_sub(like.name.split('.').count());
        let is_in_reach = user.len() > outer && user.starts_with(&model[..outer]);
        let name = model[if is_in_reach { outer } else { 0 }..].join(".");
        if name != like.name {
            toml.set(&[as_parts(&user), vec!["like"]].concat(), &toml_string(&name))?;
        }
    }
    Ok(())
}

/// Whether the layout that this one extends has the element, or an element that one of its parents is like.
pub fn is_inherited(side: &OpenSide, path: &ElementPath) -> bool {
    let base = side.layout.base.as_ref().and_then(|name| side.deal.design().layout(name));
    let is_in_model = |depth: usize| {
        Like::of(side, &path[..depth]).is_some_and(|like| side.element(&[&like.model, &path[depth..]].concat()).is_ok())
    };
    base.is_some_and(|base| find(&base.root, path).is_some()) || (1..path.len()).any(is_in_model)
}

/// Refuses an element that a base gives, since taking it out of this file would not take it off the piece.
pub fn check_is_own(side: &OpenSide, toml: &TomlText, path: &ElementPath) -> Result<(), Problem> {
    if is_inherited(side, path) || !toml.has(&as_parts(path)) {
        let message = message!("element-from-base", "`{name}` comes from a base", name = path.join("."));
        return Err(Problem::new(message, "hide it here, or change it in its base"));
    }
    Ok(())
}
