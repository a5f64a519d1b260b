//! The files in a zipped workbook, and the XML in them.

use std::collections::HashMap;

use roxmltree::{Document, Node, ParsingOptions};

use super::sheet::{Picture, too_many_cells};
use crate::base::archive::{ZipFault, unpack};
use crate::base::files::Bytes;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::draw::art::has_picture_extension;

/// A cell takes a few nodes, and a sheet has blank cells too.
const MAX_NODES: u32 = 6 * limits::TABLE_CELLS as u32;

pub fn damaged_workbook(cause: impl std::fmt::Display) -> Problem {
    let message = message!("unreadable-workbook", "this workbook cannot be read: {cause}", cause);
    Problem::new(message, "save it again as .xlsx or CSV, without a password")
}

/// An unpacked workbook. Its paths are stored in lowercase, since their letter case does not count.
#[derive(Default)]
pub struct Package {
    parts: HashMap<String, Bytes>,
    pictures: HashMap<String, Picture>,
}

impl Package {
    /// Refuses a zip that unpacks past the limit, whatever sizes it claims.
    pub fn open(bytes: &[u8]) -> Result<Package, Problem> {
        let mut package = Package::default();
        let take = |path: &str, contents: Vec<u8>| {
            if has_picture_extension(path) {
                package.pictures.insert(path.to_lowercase(), Picture::new(path, contents.into()));
            } else {
                package.parts.insert(path.to_lowercase(), contents.into());
            }
            Ok(())
        };
        let to_problem = |fault| match fault {
            ZipFault::Damaged(error) => damaged_workbook(error),
            ZipFault::TooLarge => {
                let message = message!(
                    "workbook-too-large",
                    "this workbook unpacks past the limit of {limit} MB",
                    limit = limits::UNPACKED_MB
                );
                Problem::new(message, "copy just the cards to a new workbook, or save them as CSV")
            }
        };
        unpack(bytes, limits::UNPACKED_MB, |_| true, take, to_problem)?;
        Ok(package)
    }

    pub fn picture(&self, path: &str) -> Option<Picture> {
        self.pictures.get(&path.to_lowercase()).cloned()
    }

    /// Parses an XML file. Returns `None` if there is no such file.
    pub fn xml(&self, path: &str) -> Option<Result<Document<'_>, Problem>> {
        let text = std::str::from_utf8(self.parts.get(&path.to_lowercase())?).map_err(damaged_workbook);
        let options = ParsingOptions { nodes_limit: MAX_NODES, ..ParsingOptions::default() };
        Some(text.and_then(|text| {
            Document::parse_with_options(text, options).map_err(|error| match error {
                roxmltree::Error::NodesLimitReached => too_many_cells(),
                error => damaged_workbook(error),
            })
        }))
    }

    /// Parses an XML file that the cells' values do not need. Returns `None` if it is missing or damaged.
    pub fn optional_xml(&self, path: &str) -> Option<Document<'_>> {
        self.xml(path)?.ok()
    }

    /// Returns the paths of the files that a part of an xlsx workbook refers to, by their ids.
    pub fn relationships(&self, part: &str) -> HashMap<String, String> {
        let (folder, name) = part.rsplit_once('/').unwrap_or(("", part));
        let Some(list) = self.optional_xml(&format!("{folder}/_rels/{name}.rels")) else { return HashMap::new() };
        let relationship =
            |node| Some((attribute(node, "Id")?.into(), resolve_path(folder, attribute(node, "Target")?)));
        descendants(list.root(), "Relationship").filter_map(relationship).collect()
    }
}

fn resolve_path(folder: &str, target: &str) -> String {
    let mut parts: Vec<&str> = if target.starts_with('/') { Vec::new() } else { folder.split('/').collect() };
    for part in target.split('/') {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Returns the children with this name. Like the helpers below, it compares names without their namespaces.
pub fn children<'a>(node: Node<'a, 'a>, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |child| child.tag_name().name() == name)
}

pub fn descendants<'a>(node: Node<'a, 'a>, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.descendants().filter(move |child| child.tag_name().name() == name)
}

pub fn attribute<'a>(node: Node<'a, 'a>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}

pub fn number_attribute(node: Node, name: &str) -> Option<usize> {
    attribute(node, name)?.parse::<u32>().ok().map(|number| number as usize)
}
