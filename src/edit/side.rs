//! The side of a piece that is being edited, with its layout.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::draft::Draft;
use super::toml::TomlText;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::list::as_json;
use crate::draw::trim::Trim;
use crate::layout::{BOX, Drawn, Element, Face, Guide, JobSettings, Layout};
use crate::print::{PrintJob, Printable, box_fronts};
use crate::project::Deal;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum SideOfPiece {
    Front,
    Back,
    /// The front of the tuck box.
    Box,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Target {
    /// The piece's place in the deck.
    pub piece: usize,
    pub side: SideOfPiece,
}

/// The side that the editor has open, laid out.
pub struct OpenSide<'a> {
    pub deal: &'a Deal,
    pub target: Target,
    pub layout_name: &'a str,
    pub layout: &'a Layout,
    pub drawn: Drawn,
    /// The piece's cut as seen from this side, so a back has it mirrored.
    pub trim: Trim,
    /// What is wrong with this side.
    pub problems: Vec<Problem>,
}

/// The names from a layout's top down to an element.
pub type ElementPath = [String];

pub fn as_parts(path: &ElementPath) -> Vec<&str> {
    path.iter().map(String::as_str).collect()
}

/// Returns an element's own name, without the names of its ancestors.
pub fn own_name<'a>(parent: &Element, child: &'a Element) -> &'a str {
    if parent.name.is_empty() { &child.name } else { &child.name[parent.name.len() + ".".len()..] }
}

pub fn find<'a>(root: &'a Element, path: &ElementPath) -> Option<&'a Element> {
    path.iter().try_fold(root, |parent, name| parent.children.iter().find(|child| own_name(parent, child) == name))
}

/// Returns a key's value as it is written for an element, here or in a base. A blank value counts as none.
pub fn written(element: &Element, key: &str) -> Option<Value> {
    element.written.get(key).filter(|written| !written.value.is_blank()).map(|written| as_json(&written.value))
}

impl<'a> OpenSide<'a> {
    pub fn new(deal: &'a Deal, target: Target, settings: JobSettings) -> Result<OpenSide<'a>, Problem> {
        let missing = || Problem::new(message!("no-such-side", "this game has no such side"), "choose another piece");
        if target.piece >= deal.cards().len() {
            return Err(missing());
        }
        let piece = deal.dealt.piece(target.piece);
        let run = PrintJob::new(deal, settings, None);
        let design = deal.design();
        let name = |face: Face| design.layout_name(piece.component, face, &piece.scope());
        let trim = run.trim(target.piece);
        let (layout_name, drawn, trim) = match target.side {
            SideOfPiece::Front => (name(Face::Front)?, run.front(target.piece), trim.clone()),
            SideOfPiece::Back => {
                (name(Face::Back)?, run.back(target.piece).ok_or_else(missing)?, trim.reversed().clone())
            }
            SideOfPiece::Box => {
                let front = box_fronts(&run).into_iter().next().ok_or_else(missing)?;
                let panel = Trim::rectangle(front.scene.size);
                (BOX, front, panel)
            }
        };
        let layout = design.layout(layout_name).ok_or_else(missing)?;
        let problems = run.job.finish(&[]).unwrap_or_else(|error| error.problems().to_vec());
        Ok(OpenSide { deal, target, layout_name, layout, drawn, trim, problems })
    }

    pub fn component(&self) -> usize {
        self.deal.cards()[self.target.piece].component
    }

    /// Returns the path of the layout's file.
    pub fn file(&self) -> String {
        self.deal.design().layout_file(self.layout_name).0
    }

    /// Returns the element at a path. The empty path is the layout itself.
    pub fn element(&self, path: &ElementPath) -> Result<&'a Element, Problem> {
        find(&self.layout.root, path).ok_or_else(|| {
            let message = message!("unknown-element", "there is no element `{name}`", name = path.join("."));
            Problem::new(message, "choose one from the list")
        })
    }

    /// Returns where an element is drawn. For a repeated element, that is its first instance.
    pub fn guide(&self, path: &ElementPath) -> Result<&Guide, Problem> {
        let name = &self.element(path)?.name;
        self.drawn.guides.iter().find(|guide| guide.name == *name).ok_or_else(|| {
            let message = message!("element-not-drawn", "`{name}` is not on this piece", name);
            Problem::new(message, "go to a piece that shows it")
        })
    }

    /// Changes the layout's file. A built-in layout becomes a file of the project first.
    pub fn edit<T>(
        &self,
        draft: &mut Draft,
        edit: impl FnOnce(&mut TomlText) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        if self.deal.designed.project.settings.format == 1 {
            let message = message!("edit-needs-upgrade", "a project of format 1 has no layouts of its own");
            return Err(Problem::new(message, "`smackshapes init` can upgrade it").about(&["upgrade"]));
        }
        let (path, built_in) = self.deal.design().layout_file(self.layout_name);
        if let Some(text) = built_in
            && !draft.has(&path)
        {
            draft.write(&path, text);
        }
        draft.edit_toml(&path, edit)
    }
}
