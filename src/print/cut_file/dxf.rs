//! Writes cuts as a DXF file of release 2010, in millimeters with y up. A DXF file is a list of numeric group codes,
//! each with a value.

use std::fmt::Display;

use super::{Contour, Vertex};
use crate::draw::units::{Point, Size};

const RELEASE_2010: &str = "AC1024";
const MILLIMETERS: u8 = 4;
/// An arc's bulge is the tangent of a quarter of its angle, and is positive if the arc runs counterclockwise.
const QUARTER_CIRCLE_BULGE: f32 = 0.414_213_56;
/// Every object has a handle. These handles are fixed, since other objects name them as their owner.
const NO_OWNER: usize = 0;
const MODEL_SPACE: usize = 1;
const PAPER_SPACE: usize = 2;
const FIRST_FREE_HANDLE: usize = 3;
const SPACES: [(usize, &str); 2] = [(MODEL_SPACE, "*Model_Space"), (PAPER_SPACE, "*Paper_Space")];

// The group codes.
const KIND: u16 = 0;
const TEXT: u16 = 1;
const NAME: u16 = 2;
const SECOND_NAME: u16 = 3;
const HANDLE: u16 = 5;
const LAYER: u16 = 8;
const VARIABLE: u16 = 9;
const XYZ: [u16; 3] = [10, 20, 30];
const RADIUS: u16 = 40;
const BULGE: u16 = 42;
const HAS_VERTICES: u16 = 66;
const INTEGER: u16 = 70;
const CLASS: u16 = 100;
const OWNER: u16 = 330;
const CHILD: u16 = 350;

struct Writer {
    text: String,
    next_handle: usize,
    paper: Size,
}

pub(super) fn write(contours: &[Contour], paper: Size) -> String {
    let mut body = Writer { text: String::new(), next_handle: FIRST_FREE_HANDLE, paper };
    body.section("TABLES", Writer::tables);
    body.section("BLOCKS", Writer::blocks);
    body.section("ENTITIES", |body| {
        for contour in contours {
            body.contour(contour);
        }
    });
    body.section("OBJECTS", Writer::objects);
    body.put(KIND, "EOF");

    // The header is written last, since it holds the next free handle.
    let mut head = Writer { text: String::new(), ..body };
    head.section("HEADER", |head| {
        head.put(VARIABLE, "$ACADVER").put(TEXT, RELEASE_2010);
        head.put(VARIABLE, "$HANDSEED").put(HANDLE, format!("{:X}", body.next_handle));
        head.put(VARIABLE, "$INSUNITS").put(INTEGER, MILLIMETERS);
        head.put(VARIABLE, "$MEASUREMENT").put(INTEGER, 1);
    });
    head.text + &body.text
}

impl Writer {
    fn put(&mut self, code: u16, value: impl Display) -> &mut Writer {
        self.text += &format!("{code:>3}\n{value}\n");
        self
    }

    fn section(&mut self, name: &str, fill: impl FnOnce(&mut Writer)) {
        self.put(KIND, "SECTION").put(NAME, name);
        fill(self);
        self.put(KIND, "ENDSEC");
    }

    fn new_handle(&mut self) -> usize {
        self.next_handle += 1;
        self.next_handle - 1
    }

    /// Writes an object's handle and its owner's handle.
    fn write_handles(&mut self, handle: usize, owner: usize) -> &mut Writer {
        self.put(HANDLE, format!("{handle:X}")).put(OWNER, format!("{owner:X}"))
    }

    /// Starts something that is drawn, and returns its handle.
    fn entity(&mut self, kind: &str, owner: usize) -> usize {
        let handle = self.new_handle();
        self.put(KIND, kind).write_handles(handle, owner).put(CLASS, "AcDbEntity").put(LAYER, 0);
        handle
    }

    fn coordinates(&mut self, x: f32, y: f32) -> &mut Writer {
        self.put(XYZ[0], format!("{x:.3}")).put(XYZ[1], format!("{y:.3}")).put(XYZ[2], "0.0")
    }

    fn point(&mut self, point: Point) -> &mut Writer {
        self.coordinates(point.x.0, (self.paper.height - point.y).0)
    }

    fn tables(&mut self) {
        let layer = [(self.new_handle(), "0")];
        self.table("LAYER", "AcDbLayerTableRecord", &layer);
        self.table("BLOCK_RECORD", "AcDbBlockTableRecord", &SPACES);
    }

    fn table(&mut self, kind: &str, class: &str, records: &[(usize, &str)]) {
        let table = self.new_handle();
        self.put(KIND, "TABLE").put(NAME, kind).write_handles(table, NO_OWNER);
        self.put(CLASS, "AcDbSymbolTable").put(INTEGER, records.len());
        for &(handle, name) in records {
            self.put(KIND, kind).write_handles(handle, table).put(CLASS, "AcDbSymbolTableRecord");
            self.put(CLASS, class).put(NAME, name).put(INTEGER, 0);
        }
        self.put(KIND, "ENDTAB");
    }

    fn blocks(&mut self) {
        for (space, name) in SPACES {
            self.entity("BLOCK", space);
            self.put(CLASS, "AcDbBlockBegin").put(NAME, name).put(INTEGER, 0).coordinates(0.0, 0.0);
            self.put(SECOND_NAME, name).put(TEXT, "");
            self.entity("ENDBLK", space);
            self.put(CLASS, "AcDbBlockEnd");
        }
    }

    fn objects(&mut self) {
        let root = self.new_handle();
        let groups = self.new_handle();
        self.put(KIND, "DICTIONARY").write_handles(root, NO_OWNER).put(CLASS, "AcDbDictionary");
        self.put(SECOND_NAME, "ACAD_GROUP").put(CHILD, format!("{groups:X}"));
        self.put(KIND, "DICTIONARY").write_handles(groups, root).put(CLASS, "AcDbDictionary");
    }

    fn contour(&mut self, contour: &Contour) {
        match contour {
            Contour::Circle { center, radius } => {
                self.entity("CIRCLE", MODEL_SPACE);
                self.put(CLASS, "AcDbCircle").point(*center).put(RADIUS, format!("{:.3}", radius.0));
            }
            Contour::Loop(vertices) => self.polyline(vertices),
        }
    }

    /// Writes one closed line, since separate lines and arcs cut badly. The line runs counterclockwise around a card.
    fn polyline(&mut self, vertices: &[Vertex]) {
        const CLOSED: u8 = 1;
        let line = self.entity("POLYLINE", MODEL_SPACE);
        self.put(CLASS, "AcDb2dPolyline").put(HAS_VERTICES, 1).coordinates(0.0, 0.0).put(INTEGER, CLOSED);
        let backward = vertices.iter().rev();
        for (from, to) in backward.clone().zip(backward.cycle().skip(1)) {
            self.entity("VERTEX", line);
            self.put(CLASS, "AcDbVertex").put(CLASS, "AcDb2dVertex").point(from.at);
            if to.corner.is_some() {
                self.put(BULGE, QUARTER_CIRCLE_BULGE);
            }
            self.put(INTEGER, 0);
        }
        self.entity("SEQEND", line);
    }
}
