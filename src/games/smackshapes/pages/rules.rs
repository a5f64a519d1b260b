//! Draws the rules page. `rules_cards.rs` reuses its sections.

use indexmap::IndexSet;

use super::sprites::Sprites;
use super::worked_round::WorkedRound;
use crate::draw::color::HIGHLIGHT;
use crate::draw::scene::{Item, Picture, Placed, Scene};
use crate::draw::strokes::Stroke;
use crate::draw::text::{RichText, reads_from_the_right};
use crate::draw::units::{Mm, Rect, Size};
use crate::games::smackshapes::dealer::{Action, GameDeck};
use crate::games::smackshapes::templates::{Effect, Symbol};
use crate::games::smackshapes::words::GameWord;
use crate::print::column::{BETWEEN_BLOCKS, BETWEEN_SECTIONS, BODY, NUMBER_ROOM, TextColumn, one_page};

/// Each shape of the parade takes this share of its room, up to the largest size.
const PARADE_FILL: f32 = 0.76;
const PARADE_LARGEST: Mm = Mm(12.0);
/// The parade's shapes hop up and down by this share of its height, and lean by `PARADE_LEAN` degrees.
const PARADE_HOP: f32 = 0.07;
const PARADE_LEAN: f32 = 9.0;

const WINNER_PADDING: Mm = Mm(3.5);
/// The padding above and below together. It is smaller, because text has some room of its own there.
const WINNER_HEIGHT_PADDING: Mm = Mm(5.25);
const WINNER_BOX: Stroke = Stroke::firm(Mm(0.5));
const WINNER_HAND: u32 = 7;

const DIVIDER: Stroke = Stroke::light(Mm(0.4));
/// How far down the space between two sections the divider runs.
const DIVIDER_PLACE: f32 = 0.3;
const DIVIDER_HAND: u32 = 8;
/// The size of the marker that holds a step's number and its icons.
const STEP_MARKER: Size = Size::mm(16.5, 5.4);
const ICONS_LEFT: f32 = 5.8;
/// The marker has room for two icons. With more, it grows by one, and then by rows.
const USUAL_ICONS: usize = 2;
const MAX_ICONS_PER_ROW: usize = 3;
const MAX_ICONS: usize = 12;
const ICON_PITCH: f32 = 5.4;
const ICON_SIZE: Mm = Mm(5.0);

/// The steps in which actions apply, in order, each with its usual icons.
pub const STEPS: [(GameWord, &[Symbol]); 6] = [
    (GameWord::Ignore, &[Symbol::Effect(Effect::Ignore)]),
    (GameWord::Trump, &[Symbol::Effect(Effect::Trump)]),
    (GameWord::Inversion, &[Symbol::Swatch; 2]),
    (GameWord::Reverse, &[Symbol::Effect(Effect::ReverseShapes), Symbol::Effect(Effect::ReverseNumbers)]),
    (GameWord::Add, &[Symbol::Effect(Effect::Add), Symbol::Subtract]),
    (GameWord::Stunt, &[Symbol::Effect(Effect::None)]),
];

pub struct RulesPage<'a> {
    pub sprites: Sprites<'a>,
    pub deck: &'a GameDeck,
    pub title: RichText,
    pub tagline: RichText,
    /// The credit, and the label that says which deal this is.
    pub small_print: RichText,
}

impl RulesPage<'_> {
    /// Draws the page. `face` draws one of the deck's cards, for the examples.
    pub fn draw(&self, face: &dyn Fn(usize) -> Scene, paper: Size, margin: Mm) -> Scene {
        let rounds = WorkedRound::all(self.sprites.game, self.deck, face);
        let (base, expansion): (Vec<_>, Vec<_>) = rounds.iter().partition(|round| round.is_of_base_game());
        one_page(paper, margin, |width| {
            let mut page = self.column(width);
            let room = page
                .masthead(&self.title, &RichText::joined([self.tagline.clone(), self.word(GameWord::Players)], " "));
            self.parade(&mut page.scene, room);
            self.basics(&mut page);
            self.rounds(&mut page, &base);
            if self.deck.has_expansion() {
                self.actions(&mut page);
                self.rounds(&mut page, &expansion);
            }
            page.small_print(&self.small_print);
            page.scene
        })
    }

    /// Returns an empty column, which is mirrored if the rules are in a script that reads from the right.
    pub(super) fn column(&self, width: Mm) -> TextColumn<'_> {
        let rules =
            RichText::joined([GameWord::Setup, GameWord::Round].into_iter().flat_map(|word| self.lines(word)), " ");
        TextColumn::new(&self.sprites.assets.fonts, width).mirrored(reads_from_the_right(&rules.to_string()))
    }

    pub(super) fn word(&self, word: GameWord) -> RichText {
        self.sprites.game.words.get(word)
    }

    /// Draws every shape in a row, for decoration.
    fn parade(&self, scene: &mut Scene, room: Rect) {
        let shapes = self.sprites.game.shapes.len();
        let colors = self.sprites.game.colors.len();
        let size = (room.width() / shapes as f32 * PARADE_FILL).min(PARADE_LARGEST);
        let parade_shape = |shape: usize| {
            let side = [-1.0, 1.0][shape % 2];
            let center = room.at((shape as f32 + 0.5) / shapes as f32, 0.5 + PARADE_HOP * side);
            let picture = self.sprites.shape(shape, Some(shape % colors), center, size)?;
            Some(Item::Picture(Picture {
                turn: PARADE_LEAN * side,
                size: picture.size * picture.art.optical_scale(),
                ..picture
            }))
        };
        scene.items.extend((0..shapes).filter_map(parade_shape));
    }

    /// Draws the base game's rules in two columns.
    fn basics(&self, page: &mut TextColumn) {
        let [mut first, mut second] = page.halves();
        for section in [RulesPage::setup, RulesPage::round] {
            section(self, &mut first);
            first.take(BETWEEN_BLOCKS);
        }
        self.winner(&mut second);
        second.take(BETWEEN_SECTIONS);
        self.end(if self.lines(GameWord::Questions).is_empty() { &mut second } else { &mut first });
        self.questions(&mut second);
        page.pair([first.scene, second.scene]);
    }

    fn lines(&self, word: GameWord) -> Vec<RichText> {
        self.sprites.game.words.lines(word)
    }

    pub(super) fn setup(&self, column: &mut TextColumn) {
        column.heading(&self.word(GameWord::SetupTitle));
        let has_actions = self.deck.actions().next().is_some();
        let mut lines = if has_actions { self.lines(GameWord::SetupExpansion) } else { Vec::new() };
        lines.extend(self.lines(GameWord::Setup));
        column.numbered(&lines);
    }

    pub(super) fn round(&self, column: &mut TextColumn) {
        column.heading(&self.word(GameWord::RoundTitle));
        column.numbered(&self.lines(GameWord::Round));
    }

    pub(super) fn winner(&self, column: &mut TextColumn) {
        let mut winner = column.empty_with_width(column.width() - WINNER_PADDING * 2.0);
        winner.heading(&self.word(GameWord::WinnerTitle));
        winner.numbered(&self.lines(GameWord::Winner));
        let room = column.take(winner.scene.size.height + WINNER_HEIGHT_PADDING);
        if !self.sprites.ink_friendly {
            column.scene.fill(room.corners(), HIGHLIGHT);
        }
        WINNER_BOX.boxed(&mut column.scene, room, WINNER_HAND);
        column.scene.place(Placed::new(winner.scene, room.center()));
    }

    pub(super) fn end(&self, column: &mut TextColumn) {
        column.heading(&self.word(GameWord::EndTitle));
        column.text(&self.word(GameWord::End), BODY);
    }

    pub(super) fn questions(&self, column: &mut TextColumn) {
        for (i, question) in self.lines(GameWord::Questions).iter().enumerate() {
            if i == 0 {
                column.heading(&self.word(GameWord::QuestionsTitle));
            }
            column.text(question, BODY);
            column.take(BETWEEN_BLOCKS);
        }
    }

    /// Returns the paths of the icons that this deck's cards show for these symbols. A symbol that no card shows
    /// gives its own icon.
    fn icons_of(&self, symbols: &[Symbol]) -> Vec<String> {
        let shown_for = |&symbol: &Symbol| {
            let actions = self.deck.actions().filter(|action| action.symbol() == symbol);
            let mut paths: Vec<String> = actions.map(Action::icon_path).collect::<IndexSet<_>>().into_iter().collect();
            if paths.is_empty() {
                paths.push(symbol.path());
            }
            paths
        };
        symbols.iter().flat_map(shown_for).take(MAX_ICONS).collect()
    }

    fn actions(&self, page: &mut TextColumn) {
        let line = page.take(BETWEEN_SECTIONS);
        DIVIDER.line(&mut page.scene, [line.at(0.0, DIVIDER_PLACE), line.at(1.0, DIVIDER_PLACE)], DIVIDER_HAND);
        self.actions_head(page);
        let mut halves = page.halves();
        for step in 0..STEPS.len() {
            self.step(&mut halves[2 * step / STEPS.len()], step);
        }
        page.pair(halves.map(|half| half.scene));
    }

    pub(super) fn actions_head(&self, column: &mut TextColumn) {
        column.heading(&self.word(GameWord::ActionsTitle));
        column.text(&self.word(GameWord::Actions), BODY);
    }

    /// Draws one of the `STEPS`, with its number and its icons.
    pub(super) fn step(&self, column: &mut TextColumn, step: usize) {
        let most_icons = STEPS.iter().map(|(_, symbols)| self.icons_of(symbols).len()).max().unwrap_or(0);
        let icons_per_row = most_icons.clamp(USUAL_ICONS, MAX_ICONS_PER_ROW);
        let (word, symbols) = STEPS[step];
        let icons = self.icons_of(symbols);
        let width = STEP_MARKER.width + Mm(ICON_PITCH * (icons_per_row - USUAL_ICONS) as f32);
        let spot = column
            .item(&self.word(word), Size::new(width, STEP_MARKER.height * icons.len().div_ceil(icons_per_row) as f32));
        let first_row = Rect { bottom: spot.top + STEP_MARKER.height, ..spot };
        if word != GameWord::Stunt {
            column.ringed_number(
                step + 1,
                column.in_reading_direction(Rect { right: spot.left + NUMBER_ROOM.width, ..first_row }),
            );
        }
        for (row, paths) in icons.chunks(icons_per_row).enumerate() {
            for (i, path) in paths.iter().enumerate() {
                let place = i as f32 + (icons_per_row + 1 - paths.len()) as f32 / 2.0;
                let center = first_row.at(0.0, 0.5 + row as f32).shifted(ICONS_LEFT + ICON_PITCH * place, 0.0);
                let center = column.in_reading_direction(Rect::around(center, Size::default())).center();
                let picture = match word {
                    GameWord::Inversion => self.sprites.swatch(0, center, ICON_SIZE),
                    _ => self.sprites.cutout(path, center, ICON_SIZE),
                };
                column.scene.items.extend(picture.map(Item::Picture));
            }
        }
    }

    fn rounds(&self, page: &mut TextColumn, rounds: &[&WorkedRound]) {
        let mut halves = page.halves();
        for (column, round) in halves.iter_mut().zip(rounds) {
            round.draw(column, self.sprites);
        }
        page.take(BETWEEN_BLOCKS);
        page.pair(halves.map(|half| half.scene));
    }
}
