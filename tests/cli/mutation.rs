//! Seeded ways to spoil a file.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use serde_json::{Value, json};
use smackshapes::Files;

const NUMBERS: &str = "0 -0.0 -1 1 2 3 0.5 1e-30 0.001 7 20 99 100 360 499 999 1000 -1000 10000 65536 4294967296 1e38 1e308 nan \
    inf 9223372036854775807 -9223372036854775808";
const TEXTS: &str = "|0%|100%|-999%|1000%|nan%|1in|0mm|25x400mm|400x25mm|none|white|#0000|lookup|front|back|box|title|panel|\
    panel.rules|row|column|grid|slots|scatter|pattern|cover|stretch|ellipse|line|safe|recolor|center|bottom|art/fox|art/trump|\
    art/icons/ember|art/|../x|M0 0|M0 0L0 0Z|M0 0L1e38 1Z|M0 0A0 0 0 1 1 9 0|M1 1H1e-30V9Z|%color%|%|%%|%number:x%|é|*";
const TERMS: &str = "name|cost|health|rules|id|item|index|position|deck|deck.title|deck.seed|lookup|row|row['Cost']|number|\
    ranking|slots|color|action|none|true|0|-1|2|1000|1e308|0.1|'x'|'é火'|''|[]|[1, 2]|[[0, 0], [1, 1]]|[[0.5, 0.5], [0.5, 0.5]]|\
    {'a': 1}|range(0)|range(3)|range(100)|range(1000)|9223372036854775807";
const FORMS: &str = "A + B;A - B;A * B;A / B;A // B;A % B;A ** B;A ~ B;A < B;A == B;A in B;A or B;not A;-A;A[B];A[B:];A[::B];\
    A if B;[A, B];range(A, B);A | upper;A | length;A | join(B);A | round(B);A | int;A | float;A | abs;A | sum;A | sort;\
    A | list;A | first;A | batch(B);A | slice(B);A | indent(B);A | replace(B, A);A | split(B);A | format(B);A | default(B);\
    A | map('upper');A | items;A | pprint;A | title;A is odd;A is divisibleby(B);A < B < A";
const MARKUP: &str = "*|**|***|[|]|[ember]|[Ember]|[../x]|[]| |  |\n|\n\n|\r|\t|a|Word|2|,|-|\"|%n|Ember|{{|}}|\u{ad}|\u{a0}|\u{301}|\
    \u{200d}|\u{202e}|\u{2067}|\u{2028}|\u{fffc}|\u{feff}|\0|é|İ|ß|ﬁ|ж|א|لا|ไทย|火|😀|007|1e999|-0|=1+1|#REF!|1.000|5%";

pub struct Spoiler {
    random: ChaCha8Rng,
}

impl Spoiler {
    pub fn new(seed: u64) -> Spoiler {
        Spoiler { random: ChaCha8Rng::seed_from_u64(seed) }
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.random.next_u32() as usize % count.max(1)
    }

    pub fn pick<T>(&mut self, choices: impl IntoIterator<Item = T>) -> T {
        let mut choices: Vec<T> = choices.into_iter().collect();
        choices.swap_remove(self.below(choices.len()))
    }

    pub fn markup(&mut self) -> String {
        (0..self.below(12)).map(|_| self.pick(MARKUP.split('|'))).collect()
    }

    /// A number as TOML or an SVG path writes it. Most are extreme.
    pub fn number(&mut self) -> &'static str {
        self.pick(NUMBERS.split(' '))
    }

    /// Any value that JSON can hold.
    pub fn json_value(&mut self) -> Value {
        match self.below(8) {
            0..3 => serde_json::from_str(self.number()).unwrap_or(Value::Null),
            3..5 => self.pick(TEXTS.split('|')).into(),
            5 => self.markup().into(),
            6 => format!("{{{{ {} }}}}", self.expression(2)).into(),
            _ => self.pick([json!(true), json!(false), json!(null), json!({}), json!([]), json!([1, 2])]),
        }
    }

    /// Replaces or removes one value, at any depth.
    pub fn json(&mut self, value: &mut Value) {
        let goes_deeper = self.below(8) > 0;
        match value {
            Value::Object(entries) if goes_deeper && !entries.is_empty() => {
                let key = self.pick(entries.keys().cloned());
                if self.below(8) == 0 {
                    entries.shift_remove(&key);
                } else {
                    self.json(&mut entries[&key]);
                }
            }
            Value::Array(items) if goes_deeper && !items.is_empty() => {
                let item = self.pick(items.iter_mut());
                self.json(item);
            }
            _ => *value = self.json_value(),
        }
    }

    fn expression(&mut self, depth: usize) -> String {
        if depth == 0 {
            return self.pick(TERMS.split('|')).into();
        }
        let form = self.pick(FORMS.split(';'));
        let part = |letter: char| match (letter, self.below(depth)) {
            ('A' | 'B', depth) => format!("({})", self.expression(depth)),
            _ => letter.into(),
        };
        form.chars().map(part).collect()
    }

    /// A value as TOML writes it.
    fn value(&mut self) -> String {
        let quoted = |text: &str| Value::from(text).to_string();
        match self.below(12) {
            0..4 => self.number().into(),
            4..7 => quoted(self.pick(TEXTS.split('|'))),
            7 => quoted(&self.expression(2)),
            8 => quoted(&format!("{{{{ {} }}}}", self.expression(3))),
            9 => quoted(&self.markup()),
            10 => self.pick(["true", "true", "false", "{}", "{ a = 1 }", "1979-05-27"]).into(),
            _ => format!("[{}]", (0..self.below(3)).map(|_| self.value()).collect::<Vec<_>>().join(", ")),
        }
    }

    /// Mostly still TOML, so that it reaches past the parser. `keys` are those that may be added.
    pub fn toml(&mut self, text: &str, keys: &[String]) -> String {
        let mut lines: Vec<String> = text.lines().filter(|line| !line.starts_with('#')).map(String::from).collect();
        lines.retain(|line| !line.is_empty());
        lines.push(String::new());
        let at = self.below(lines.len());
        let starts: Vec<usize> = lines[at].match_indices(" = ").map(|(start, mark)| start + mark.len()).collect();
        match self.below(10) {
            0 => drop(lines.remove(at)),
            1 => return String::from_utf8_lossy(&self.bytes(text.as_bytes())).into(),
            2..6 if !starts.is_empty() => {
                let (line, start) = (lines[at].clone(), self.pick(starts));
                let is_inner = line[..start].contains('{') && !line[start..].starts_with(['[', '{']);
                let end = line[start..].find([',', '}']).filter(|_| is_inner).map_or(line.len(), |end| start + end);
                lines[at].replace_range(start..end, &self.value());
            }
            _ => lines.insert(at + 1, format!("{} = {}", self.pick(keys), self.value())),
        }
        lines.join("\n")
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut bytes = bytes.to_vec();
        for _ in 0..=self.below(3) {
            let at = self.below(bytes.len());
            let end = bytes.len().min(at + 1 + self.below(4));
            match self.below(12) {
                0 => bytes.truncate(at),
                1 => drop(bytes.drain(at..end)),
                2 => drop(bytes.splice(at..at, self.markup().into_bytes())),
                3..8 => bytes[at..end].fill(self.pick([0, 1, 0x7f, 0xff])),
                _ => bytes[at..end].fill_with(|| self.random.next_u32() as u8),
            }
        }
        bytes
    }

    /// A workbook that is a zip, with a number, a text or a tag of one of its parts changed.
    pub fn workbook(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut parts = Files::from_zip(bytes).unwrap();
        let is_read =
            |(path, _): &(&str, &[u8])| path.starts_with("xl/") && !path.contains("theme") || *path == "content.xml";
        let (path, xml) = self.pick(parts.iter().filter(is_read));
        let (path, mut xml) = (path.to_string(), String::from_utf8_lossy(xml).into_owned());
        let (opening, closing) = self.pick([("=\"", '"'), ("=\"", '"'), (">", '<'), ("<", '>')]);
        let start = self.pick(xml.match_indices(opening)).0 + opening.len();
        let end = xml[start..].find(closing).map_or(start, |end| start + end);
        let cells = [
            "A0",
            "XFD1048576",
            "ZZZZZZZZ1",
            "A99999999999",
            "B2:A1",
            "s",
            "b",
            "e",
            "d",
            "0.0E+00",
            "[h]:mm",
            "# ?/?",
            "*x",
        ];
        let new = match self.below(3) {
            0 => self.number().into(),
            1 => self.pick(cells).into(),
            _ => self.markup(),
        };
        xml.replace_range(start..end, &new);
        parts.insert(&path, xml).unwrap();
        parts.to_zip()
    }
}
