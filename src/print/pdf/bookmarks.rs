//! A PDF's outline, which viewers show beside its pages.

use lopdf::{Document, Object, ObjectId, dictionary, text_string};

use crate::draw::scene::{Bookmark, Page};
use crate::draw::units::POINTS_PER_MM;

struct Entry<'a> {
    id: ObjectId,
    bookmark: &'a Bookmark,
    destination: Vec<Object>,
}

pub fn add_bookmarks(document: &mut Document, pages: &[Page]) -> lopdf::Result<()> {
    let page_ids: Vec<ObjectId> = document.page_iter().collect();
    let mut entries = Vec::new();
    for (page, page_id) in pages.iter().zip(page_ids) {
        for bookmark in &page.bookmarks {
            let [left, top] = [bookmark.at.x, page.scene.size.height - bookmark.at.y].map(|mm| mm.0 * POINTS_PER_MM);
            let destination = vec![page_id.into(), "XYZ".into(), left.into(), top.into(), Object::Null];
            entries.push(Entry { id: document.new_object_id(), bookmark, destination });
        }
    }
    if entries.is_empty() {
        return Ok(());
    }
    // A booklet's pages do not lie in the order of reading.
    entries.sort_by_key(|entry| entry.bookmark.number);
    let root = document.add_object(dictionary! { "Type" => "Outlines" });
    add_children(document, root, &entries)?;
    document.catalog_mut()?.set("Outlines", root);
    Ok(())
}

/// Adds `entries` under `parent`. The children of an entry are the deeper entries that directly follow it.
fn add_children(document: &mut Document, parent: ObjectId, entries: &[Entry]) -> lopdf::Result<()> {
    let mut siblings = Vec::new();
    let mut rest = entries;
    while let [head, after @ ..] = rest {
        let child_count = after.iter().take_while(|entry| entry.bookmark.rank > head.bookmark.rank).count();
        let (children, others) = after.split_at(child_count);
        siblings.push((head, children));
        rest = others;
    }
    let (Some((first, _)), Some((last, _))) = (siblings.first(), siblings.last()) else { return Ok(()) };
    let keys = dictionary! { "First" => first.id, "Last" => last.id, "Count" => entries.len() as i64 };
    document.get_dictionary_mut(parent)?.extend(&keys);
    for (index, (head, children)) in siblings.iter().enumerate() {
        let mut item = dictionary! {
            "Title" => text_string(&head.bookmark.title), "Parent" => parent, "Dest" => head.destination.clone(),
        };
        for (key, neighbor) in [("Prev", siblings[..index].last()), ("Next", siblings.get(index + 1))] {
            if let Some((neighbor, _)) = neighbor {
                item.set(key, neighbor.id);
            }
        }
        document.set_object(head.id, item);
        add_children(document, head.id, children)?;
    }
    Ok(())
}
