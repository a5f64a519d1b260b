//! Embeds just the glyphs that are used, with the text that each stands for.

use std::collections::BTreeMap;
use std::sync::Arc;

use lopdf::{Document, Object, ObjectId, Stream, dictionary};
use skrifa::{FontRef, Tag};
use subsetter::GlyphRemapper;

use super::images::deflate;
use crate::base::fingerprint::fingerprint;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::draw::text::{Font, Glyph};

/// A CMap allows at most this many entries in one block.
const MAX_CMAP_BLOCK: usize = 100;

/// A font, with the glyphs that a PDF has used so far.
pub struct UsedFont {
    pub font: Arc<Font>,
    glyphs: GlyphRemapper,
    space: Option<u16>,
    /// The text of each glyph that stands alone, by its code in the subset.
    texts: BTreeMap<u16, Arc<str>>,
    /// The text of each cluster of several glyphs, by its first glyph's code. This is for readers that ignore
    /// `ActualText`.
    guesses: BTreeMap<u16, Arc<str>>,
}

pub struct EmbeddedFont {
    font: Arc<Font>,
    name: String,
    program: Vec<u8>,
    widths: Vec<f32>,
    to_unicode: String,
}

impl UsedFont {
    pub fn new(font: Arc<Font>) -> UsedFont {
        UsedFont {
            space: font.glyph_for(' '),
            font,
            glyphs: GlyphRemapper::new(),
            texts: BTreeMap::new(),
            guesses: BTreeMap::new(),
        }
    }

    /// Returns the glyph's number in the subset, and adds the glyph on its first use.
    pub fn code(&mut self, glyph: &Glyph) -> u16 {
        self.glyphs.remap(glyph.id)
    }

    /// Records a cluster's text for the font's `ToUnicode` table, and returns whether the table gives that text
    /// correctly. The table holds only one text for each glyph, wherever the glyph is used.
    pub fn record_text(&mut self, cluster: &[Glyph]) -> bool {
        let first = &cluster[0];
        let code = self.code(first);
        let is_alone = cluster.len() == 1;
        let recorded = if Some(first.id) == self.space {
            self.texts.entry(code).or_insert_with(|| " ".into())
        } else if is_alone {
            self.texts.entry(code).or_insert_with(|| first.text.clone())
        } else {
            self.guesses.entry(code).or_insert_with(|| first.text.clone())
        };
        is_alone && *recorded == first.text
    }

    /// Makes the subset of the glyphs that were used.
    pub fn embed(&self) -> Result<EmbeddedFont, Problem> {
        let name = self.font.postscript_name();
        let setting = |(tag, value): &(Tag, f32)| (subsetter::Tag::new(&tag.to_be_bytes()), *value);
        let variations: Vec<_> = self.font.variations.iter().map(setting).collect();
        let subset =
            subsetter::subset_with_variations(self.font.bytes(), 0, &variations, &self.glyphs).map_err(|error| {
                let message =
                    message!("font-not-embeddable", "the font {font} cannot be embedded: {error}", font = name, error);
                Problem::new(message, "list another font in templates/deck.toml")
            })?;
        // PDF takes PostScript outlines as their table alone.
        let outlines = FontRef::new(&subset).ok().and_then(|face| face.table_data(Tag::new(b"CFF ")));
        let program = outlines.map_or(&subset[..], |table| table.as_bytes());
        // PDF marks a subset with six capitals that tell it from other subsets.
        let tag: String =
            fingerprint(program).to_le_bytes()[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect();
        let widths = self.font.advances(self.glyphs.remapped_gids());
        Ok(EmbeddedFont {
            font: self.font.clone(),
            name: format!("{tag}+{name}"),
            program: deflate(program),
            widths,
            to_unicode: self.to_unicode(),
        })
    }

    /// Returns the CMap that gives each glyph's text, for copying and searching.
    fn to_unicode(&self) -> String {
        let texts: BTreeMap<&u16, &Arc<str>> = self.guesses.iter().chain(&self.texts).collect();
        let entries: Vec<String> =
            texts.iter().map(|(code, text)| format!("<{code:04x}> <{}>\n", utf_16_hex(text))).collect();
        let blocks: String = entries
            .chunks(MAX_CMAP_BLOCK)
            .map(|block| format!("{} beginbfchar\n{}endbfchar\n", block.len(), block.concat()))
            .collect();
        format!(
            "/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap\n\
             /CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n\
             /CMapName /Adobe-Identity-UCS def\n/CMapType 2 def\n\
             1 begincodespacerange\n<0000> <ffff>\nendcodespacerange\n{blocks}\
             endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend\n"
        )
    }
}

pub fn utf_16_hex(text: &str) -> String {
    text.encode_utf16().map(|unit| format!("{unit:04x}")).collect()
}

impl EmbeddedFont {
    pub fn add_to(self, document: &mut Document) -> ObjectId {
        let is_truetype = !self.font.has_postscript_outlines();
        let name = self.name.as_str();
        let (ascent, descent) = self.font.extent();
        let thousandths = |ems: f32| Object::Real(ems * 1000.0);
        let mut program = Stream::new(dictionary! { "Filter" => "FlateDecode" }, self.program);
        if !is_truetype {
            program.dict.set("Subtype", "CIDFontType0C");
        }
        let mut descriptor = dictionary! {
            "Type" => "FontDescriptor", "FontName" => name, "Flags" => 4, "ItalicAngle" => 0, "StemV" => 80,
            "FontBBox" => [-0.5, descent, 1.5, ascent].map(thousandths).to_vec(),
            "Ascent" => thousandths(ascent), "Descent" => thousandths(descent),
            "CapHeight" => thousandths(ascent * 0.7),
        };
        descriptor.set(if is_truetype { "FontFile2" } else { "FontFile3" }, document.add_object(program));
        let identity = dictionary! {
            "Registry" => Object::string_literal("Adobe"), "Ordering" => Object::string_literal("Identity"),
            "Supplement" => 0,
        };
        let mut glyphs = dictionary! {
            "Type" => "Font", "Subtype" => if is_truetype { "CIDFontType2" } else { "CIDFontType0" },
            "BaseFont" => name,
            "CIDSystemInfo" => identity, "FontDescriptor" => document.add_object(descriptor),
            "W" => vec![0.into(), self.widths.into_iter().map(thousandths).collect::<Vec<_>>().into()],
        };
        if is_truetype {
            glyphs.set("CIDToGIDMap", "Identity");
        }
        let to_unicode = Stream::new(dictionary! { "Filter" => "FlateDecode" }, deflate(self.to_unicode.as_bytes()));
        let font = dictionary! {
            "Type" => "Font", "Subtype" => "Type0", "BaseFont" => name, "Encoding" => "Identity-H",
            "DescendantFonts" => vec![document.add_object(glyphs).into()],
            "ToUnicode" => document.add_object(to_unicode),
        };
        document.add_object(font)
    }
}
