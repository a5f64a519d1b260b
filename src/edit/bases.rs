//! Tracks what an element inherits, through a layout's `extends` or its own `like` key.

use super::side::{ElementPath, OpenSide, as_parts, find, written};
use super::toml::TomlText;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::toml_text::toml_string;
use crate::print::Printable;

/// A `like` key, by which one element inherits from another.
pub struct Like {
    /// The path of the element that has the key.
    pub user: Vec<String>,
    /// The path of the element that the key refers to.
    pub base: Vec<String>,
    /// The key's value, which may leave out the outer parts of the base's path.
    name: String,
}

impl Like {
    /// Resolves an element's `like` key. The base is looked for among its siblings first, and then further out.
    fn of(side: &OpenSide, user: &ElementPath) -> Option<Like> {
        let name = written(side.element(user).ok()?, "like")?.as_str()?.to_string();
        let parts: Vec<String> = name.split('.').map(String::from).collect();
        let mut candidates = (0..user.len()).rev().map(|depth| [&user[..depth], &parts].concat());
        let base = candidates.find(|path| !user.starts_with(path) && side.element(path).is_ok())?;
        Some(Like { user: user.into(), base, name })
    }
}

/// Returns each `like` key that is written in the layout's own file.
pub fn likes(side: &OpenSide, toml: &TomlText) -> Vec<Like> {
    toml.keys_called("like").iter().filter_map(|key| Like::of(side, &key[..key.len() - 1])).collect()
}

/// Rewrites the `like` keys, so that each still refers to its base after an element has moved from `old` to `new`.
pub fn update_likes(likes: &[Like], toml: &mut TomlText, old: &ElementPath, new: &ElementPath) -> Result<(), Problem> {
    let moved = |path: &ElementPath| path.strip_prefix(old).map_or(path.to_vec(), |rest| [new, rest].concat());
    for like in likes {
        let user = moved(&like.user);
        let base = moved(&like.base);
        // The name keeps its number of parts if it still resolves that way. Otherwise it becomes the full path.
        let omitted_parts = base.len().saturating_sub(like.name.split('.').count());
        let is_in_scope = user.len() > omitted_parts && user.starts_with(&base[..omitted_parts]);
        let name = if is_in_scope { base[omitted_parts..].join(".") } else { base.join(".") };
        if name != like.name {
            toml.set(&[as_parts(&user), vec!["like"]].concat(), &toml_string(&name))?;
        }
    }
    Ok(())
}

/// Returns whether an element comes from the layout that this one extends, or from an ancestor's `like` key.
pub fn is_inherited(side: &OpenSide, path: &ElementPath) -> bool {
    let base = side.layout.base.as_ref().and_then(|name| side.deal.design().layout(name));
    let is_in_like_base = |depth: usize| {
        Like::of(side, &path[..depth]).is_some_and(|like| side.element(&[&like.base, &path[depth..]].concat()).is_ok())
    };
    base.is_some_and(|base| find(&base.root, path).is_some()) || (1..path.len()).any(is_in_like_base)
}

/// Refuses an inherited element, since removing it from this file would not remove it from the piece.
pub fn check_is_own(side: &OpenSide, toml: &TomlText, path: &ElementPath) -> Result<(), Problem> {
    if is_inherited(side, path) || !toml.has(&as_parts(path)) {
        let message = message!("element-from-base", "`{name}` comes from a base", name = path.join("."));
        return Err(Problem::new(message, "hide it here, or change it in its base"));
    }
    Ok(())
}
