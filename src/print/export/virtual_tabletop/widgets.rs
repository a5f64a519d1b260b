//! The site's widgets for a game. Whatever can be moved is a card to the site, so that it stacks and turns over.

use std::sync::Arc;

use rayon::prelude::*;
use serde_json::{Map, Value, json};

use super::arrange::{Footprint, HOLDER_RIM, SPACE, TABLE, arrange};
use super::assets::AssetStore;
use crate::base::dice::Dice;
use crate::base::problem::Problem;
use crate::deck::component::ComponentKind;
use crate::draw::scene::{Page, Scene};
use crate::draw::units::{Mm, Size};
use crate::print::export::folder::ComponentFolder;
use crate::print::printable::Printable;
use crate::print::words::PrintWord;

/// With more different tokens than this, they lie in one shuffled pile.
const MAX_OPEN_PILES: usize = 24;
const BUTTON: [f32; 2] = [110.0, 36.0];
const BOARD_LAYER: i32 = -4;
const HAND_OVERLAP: f32 = 40.0;
/// The longer side of a piece while the pointer rests on it, in the site's pixels.
const ENLARGED_PIECE: f32 = 480.0;
/// The height of a page of the rules while the pointer rests on it, in the site's pixels.
const ENLARGED_PAGE: f32 = 960.0;
/// On the table, the rules are no taller than a large card.
const RULES_HEIGHT: Mm = Mm(110.0);
const BACK_FACE: usize = 0;
const FRONT_FACE: usize = 1;

#[derive(Clone, Copy, PartialEq)]
enum Placement {
    Board,
    /// Face down in one pile, with a place for discards and a button.
    Shuffled,
    /// Face up, with one pile for each different piece.
    Open,
}

/// A component with its pictures drawn.
pub struct PieceSet<'a> {
    folder: &'a ComponentFolder<'a>,
    placement: Placement,
    /// The addresses of each piece's front and back.
    sides: Vec<[String; 2]>,
}

impl<'a> PieceSet<'a> {
    pub fn new(folder: &'a ComponentFolder<'a>, assets: &AssetStore) -> Result<PieceSet<'a>, Problem> {
        let drawn = &folder.drawn;
        let placement = match folder.deck.components()[drawn.component].kind {
            ComponentKind::Board => Placement::Board,
            ComponentKind::Card => Placement::Shuffled,
            _ if drawn.cards.len() > MAX_OPEN_PILES => Placement::Shuffled,
            // Tiles with backs are meant to be drawn from a stack.
            ComponentKind::Tile if !drawn.backs.is_empty() && drawn.cards.len() > 1 => Placement::Shuffled,
            _ => Placement::Open,
        };
        let add_front = |face| assets.add(face, drawn.trim.silhouette(Mm::ZERO));
        let add_back = |back: &Arc<Scene>| assets.add(back, drawn.trim.reversed().silhouette(Mm::ZERO));
        let fronts: Vec<String> = drawn.faces.par_iter().with_max_len(1).map(add_front).collect::<Result<_, _>>()?;
        let backs = if placement == Placement::Board { &[][..] } else { &drawn.backs };
        let backs: Vec<String> = backs.par_iter().map(|(_, back)| add_back(back)).collect::<Result<_, _>>()?;
        let needs_blank = placement != Placement::Board && drawn.back_of.contains(&None);
        let blank = if needs_blank { Some(add_back(&Arc::new(Scene::new(drawn.trim.size)))?) } else { None };
        // A board has no back, so the address of its back stays empty.
        let back = |back: &Option<usize>| back.and_then(|back| backs.get(back)).or(blank.as_ref()).cloned();
        let sides = fronts.into_iter().zip(&drawn.back_of).map(|(front, own)| [front, back(own).unwrap_or_default()]);
        Ok(PieceSet { folder, placement, sides: sides.collect() })
    }

    /// Returns the address of the first front, which stands for the game.
    pub fn cover(&self) -> String {
        self.sides[0][0].clone()
    }

    fn size(&self) -> Size {
        self.folder.drawn.trim.size
    }

    /// Returns each piece's index, once for each of its copies.
    fn every_copy(&self) -> Vec<usize> {
        let copies = self.folder.drawn.copies.iter().enumerate();
        copies.flat_map(|(index, &copies)| std::iter::repeat_n(index, copies)).collect()
    }

    /// Returns a footprint for each spot of the table that the component takes.
    fn footprints(&self) -> Vec<Footprint> {
        let size = self.size();
        let rim = 2.0 * HOLDER_RIM;
        match self.placement {
            Placement::Board => vec![Footprint { size, extra: [0.0; 2], min_width: 0.0 }; self.every_copy().len()],
            Placement::Open => vec![Footprint { size, extra: [rim; 2], min_width: 0.0 }; self.sides.len()],
            Placement::Shuffled => vec![Footprint {
                size: Size::new(size.width * 2.0, size.height),
                extra: [2.0 * rim + HOLDER_RIM + 1.0, rim + HOLDER_RIM + BUTTON[1]],
                min_width: BUTTON[0],
            }],
        }
    }
}

/// The pages of the rules.
pub struct Rules {
    size: Size,
    pages: Vec<String>,
}

impl Rules {
    /// Returns `None` if there are no pages.
    pub fn new(pages: Vec<Page>, assets: &AssetStore) -> Result<Option<Rules>, Problem> {
        let Some(page) = pages.first().map(|page| page.scene.size) else { return Ok(None) };
        let pages = pages.into_par_iter().map(|page| assets.add(&Arc::new(page.scene), None));
        Ok(Some(Rules { size: page * (RULES_HEIGHT / page.height), pages: pages.collect::<Result<_, _>>()? }))
    }
}

/// Returns every widget of the table, by its id.
pub fn lay_table(deck: &dyn Printable, sets: &[PieceSet], rules: Option<Rules>) -> Map<String, Value> {
    let mut sets: Vec<&PieceSet> = sets.iter().collect();
    sets.sort_by_key(|set| set.placement as u8);
    let (boards, others) = sets.split_at(sets.partition_point(|set| set.placement == Placement::Board));
    let footprints = |sets: &[&PieceSet]| Vec::from_iter(sets.iter().flat_map(|set| set.footprints()));
    let rules_footprint = rules.as_ref().map(|rules| Footprint { size: rules.size, extra: [0.0; 2], min_width: 0.0 });
    let tallest = others.iter().map(|set| set.size()).max_by(|a, b| a.height.0.total_cmp(&b.height.0));
    let hand = tallest.map(|size| Footprint { size, extra: [2.0 * HOLDER_RIM; 2], min_width: 0.0 });
    let arranged = arrange(&footprints(boards), &[footprints(others), Vec::from_iter(rules_footprint)].concat(), hand);

    let mut table = Table { widgets: Map::new(), scale: arranged.scale, corners: arranged.corners.into_iter() };
    for set in sets {
        // Widgets are named by number, since a component's name may hold anything.
        let name = format!("set{}", set.folder.drawn.component + 1);
        match set.placement {
            Placement::Board => table.add_boards(&name, set),
            Placement::Shuffled => table.add_shuffled(&name, set, &deck.words().get(PrintWord::Shuffle).to_string()),
            Placement::Open => table.add_open_piles(&name, set),
        }
    }
    if let Some(rules) = rules {
        table.add_rules(&rules);
    }
    if hand.is_some() {
        table.add_hand(arranged.hand_top);
    }
    table.widgets
}

struct Table {
    widgets: Map<String, Value>,
    scale: f32,
    /// The spots that are still free, in the order that they are taken.
    corners: std::vec::IntoIter<[f32; 2]>,
}

impl Table {
    fn add(&mut self, id: &str, mut widget: Value) {
        widget["id"] = id.into();
        self.widgets.insert(id.into(), widget);
    }

    fn next_corner(&mut self) -> [f32; 2] {
        self.corners.next().expect("each footprint has been given a corner")
    }

    fn pixels(&self, size: Size) -> [f32; 2] {
        [size.width, size.height].map(|length| (length.0 * self.scale).round().max(1.0))
    }

    fn add_boards(&mut self, name: &str, set: &PieceSet) {
        for (number, index) in set.every_copy().into_iter().enumerate() {
            let [x, y] = self.next_corner();
            let [width, height] = self.pixels(set.size());
            let board = json!({
                "x": x, "y": y, "width": width, "height": height,
                "image": set.sides[index][0], "movable": false, "layer": BOARD_LAYER,
            });
            self.add(&format!("{name}-board{}", number + 1), board);
        }
    }

    /// Adds a shuffled draw pile, a discard pile, and a button that gathers and shuffles the pieces.
    fn add_shuffled(&mut self, name: &str, set: &PieceSet, button_text: &str) {
        let [x, y] = self.next_corner();
        let size @ [width, height] = self.pixels(set.size());
        let holder = format!("{name}-draw");
        let accepted = json!({"type": "card", "deck": name});
        let holder_width = width + 2.0 * HOLDER_RIM;
        self.add(&holder, holder_widget([x, y], size, &accepted, BACK_FACE));
        let beside = [x + holder_width + HOLDER_RIM, y];
        self.add(&format!("{name}-discard"), holder_widget(beside, size, &accepted, FRONT_FACE));
        self.add_deck(name, set, &holder);
        let copies = set.every_copy();
        let order = Dice::named(0, "vtt", name).order(copies.len());
        self.add_pile(name, &holder, size, order.into_iter().map(|copy| copies[copy]).collect(), BACK_FACE);
        let button = json!({
            "type": "button", "text": button_text, "borderRadius": HOLDER_RIM * 2.0, "movable": false,
            "x": x, "y": y + height + 3.0 * HOLDER_RIM,
            "width": BUTTON[0].max(2.0 * holder_width + HOLDER_RIM), "height": BUTTON[1],
            "clickRoutine": [
                {"func": "RECALL", "holder": holder},
                {"func": "FLIP", "holder": holder, "face": BACK_FACE},
                {"func": "SHUFFLE", "holder": holder},
            ],
        });
        self.add(&format!("{name}-shuffle"), button);
    }

    fn add_open_piles(&mut self, name: &str, set: &PieceSet) {
        let size = self.pixels(set.size());
        for (index, &copies) in set.folder.drawn.copies.iter().enumerate() {
            let holder = format!("{name}-supply{}", index + 1);
            let accepted = json!({"type": "card", "deck": name, "cardType": set.folder.listing(index).id});
            let corner = self.next_corner();
            self.add(&holder, holder_widget(corner, size, &accepted, FRONT_FACE));
            if index == 0 {
                self.add_deck(name, set, &holder);
            }
            self.add_pile(name, &holder, size, vec![index; copies], FRONT_FACE);
        }
    }

    /// Adds the widget that says what a component's pieces look like.
    fn add_deck(&mut self, name: &str, set: &PieceSet, holder: &str) {
        let size @ [width, height] = self.pixels(set.size());
        let card_type = |(index, [front, back]): (usize, &[String; 2])| {
            (set.folder.listing(index).id.clone(), json!({"frontImage": front, "backImage": back}))
        };
        let faces = ["backImage", "frontImage"].map(|key| face(size, "dynamicProperties", json!({"value": key})));
        let mut defaults = json!({"width": width, "height": height});
        if set.placement == Placement::Shuffled {
            defaults["enlarge"] = enlargement(ENLARGED_PIECE, width.max(height));
        }
        let deck = json!({
            "type": "deck", "parent": holder, "x": HOLDER_RIM, "y": HOLDER_RIM,
            "cardDefaults": defaults,
            "cardTypes": set.sides.iter().enumerate().map(card_type).collect::<Map<_, _>>(),
            "faceTemplates": faces,
        });
        self.add(name, deck);
    }

    /// Stacks pieces in a holder, the first at the bottom. To the site, one piece is no pile.
    fn add_pile(&mut self, deck: &str, holder: &str, [width, height]: [f32; 2], indexes: Vec<usize>, face: usize) {
        let mut parent = holder.to_string();
        let mut offset = HOLDER_RIM;
        if indexes.len() > 1 {
            let pile =
                json!({"type": "pile", "parent": holder, "x": offset, "y": offset, "width": width, "height": height});
            parent = format!("{holder}-pile");
            offset = 0.0;
            self.add(&parent, pile);
        }
        let types: Vec<String> =
            self.widgets[deck]["cardTypes"].as_object().into_iter().flat_map(Map::keys).cloned().collect();
        for (level, index) in (1..).zip(indexes) {
            let card = json!({
                "type": "card", "deck": deck, "cardType": types[index], "parent": parent,
                "x": offset, "y": offset, "z": level, "activeFace": face,
            });
            self.add(&format!("{holder}-{level}"), card);
        }
    }

    /// Adds the rules as one card with a face for each page, so that a click turns the page.
    fn add_rules(&mut self, rules: &Rules) {
        let [x, y] = self.next_corner();
        let size @ [width, height] = self.pixels(rules.size);
        let deck = json!({
            "type": "deck", "x": x, "y": y,
            "cardDefaults": {"width": width, "height": height, "enlarge": enlargement(ENLARGED_PAGE, height)},
            "cardTypes": {"rules": {}},
            "faceTemplates": rules.pages.iter().map(|page| face(size, "value", json!(page))).collect::<Value>(),
        });
        self.add("rules-pages", deck);
        self.add("rules", json!({"type": "card", "deck": "rules-pages", "cardType": "rules", "x": x, "y": y}));
    }

    fn add_hand(&mut self, top: f32) {
        let hand = json!({
            "type": "holder", "x": SPACE, "y": top, "width": TABLE[0] - 2.0 * SPACE, "height": TABLE[1] - SPACE - top,
            "childrenPerOwner": true, "stackOffsetX": HAND_OVERLAP,
            "onEnter": {"activeFace": FRONT_FACE}, "onLeave": {"activeFace": BACK_FACE},
        });
        self.add("hand", hand);
    }
}

/// Returns a holder for pieces of this size, which turns them to `face` as they are put there.
fn holder_widget([x, y]: [f32; 2], [width, height]: [f32; 2], accepted: &Value, face: usize) -> Value {
    json!({
        "type": "holder", "x": x, "y": y, "width": width + 2.0 * HOLDER_RIM, "height": height + 2.0 * HOLDER_RIM,
        "dropTarget": accepted, "onEnter": {"activeFace": face},
    })
}

/// Returns a face that is one picture, whose address the property `key` gives. The face has no border, since the
/// picture has the piece's own outline.
fn face([width, height]: [f32; 2], key: &str, value: Value) -> Value {
    let picture =
        json!({"type": "image", "x": 0, "y": 0, "width": width, "height": height, "color": "transparent", key: value});
    json!({"border": false, "radius": 0, "objects": [picture]})
}

/// Returns the whole factor that makes `pixels` about as long as `wanted`.
fn enlargement(wanted: f32, pixels: f32) -> Value {
    json!(((wanted / pixels) as u32).max(1))
}
