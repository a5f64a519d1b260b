//! What headers and sheets are usually called, in English, German, Spanish, French, Dutch and Polish.
//! Each list has the likeliest name first, without accents, and with `_` between the words of one name.

use crate::draw::art::icons::plain_words;

pub const NAME: &str = "name title card_name card_title titel kartenname bezeichnung nombre titulo nom titre naam nazwa \
    tytul imie card karte carta carte kaart karta word term wort begriff palabra mot woord slowo";
pub const COPIES: &str = "copies quantity qty count number_of_copies num_copies card_count in_deck anzahl menge stuck \
    kopien anz cantidad copias quantite qte exemplaires nombre nb nombre_d_exemplaires aantal kopieen ilosc liczba kopie szt";
/// These may be a quantity, or a number on the card.
pub const MAYBE_COPIES: &str = "num number amount amt n no nr x cards frequency";
pub const KIND: &str = "type card_type type_line kind class category suit faction school color colour element deck typ kartentyp art \
    kategorie klasse farbe fraktion tipo categoria clase faccion palo categorie classe couleur famille soort kleur \
    rodzaj kategoria klasa frakcja kolor";
pub const COLOR: &str = "color colour farbe couleur kleur kolor";
pub const BODY: &str = "rules rules_text text card_text effect ability description question prompt regeltext regel regeln \
    kartentext effekt wirkung fahigkeit beschreibung frage texto reglas efecto habilidad descripcion pregunta texte regles \
    regle effet capacite pouvoir tekst regels beschrijving vraag efekt zdolnosc opis zasady pytanie";
pub const FLAVOR: &str = "flavor flavour quote lore story stimmungstext zitat ambientacion cita ambiance citation sfeertekst \
    citaat cytat fabularny";
pub const COST: &str =
    "cost mana price energy costs kosten preis energie coste costo precio cout prix prijs koszt cena";
pub const POINTS: &str = "vp vps points pts victory_points score victory punkte siegpunkte sp puntos puntos_de_victoria \
    points_de_victoire punten overwinningspunten punkty pz punkty_zwyciestwa";
pub const ICON: &str = "icon symbol emoji icono simbolo icone symbole icoon pictogram ikona";
pub const PICTURE: &str = "image picture art artwork illustration img photo bild grafik imagen ilustracion afbeelding \
    plaatje obraz obrazek ilustracja";
pub const FRONT_LAYOUT: &str = "front front_template front_layout template_front template layout";
pub const FRONT_TEXT: &str = "front vorderseite anverso recto voorkant awers przod";
pub const BACK: &str = "back back_template back_layout template_back card_back ruckseite rueckseite reverso dorso verso \
    dos achterkant rewers tyl";
pub const ANSWER: &str = "back_text back_image answer correct correct_answer right_answer solution translation definition meaning antwort losung \
    ubersetzung respuesta traduccion reponse traduction antwoord vertaling odpowiedz tlumaczenie";
/// Numbered columns of such a name keep their numbers, since an answer refers to them.
pub const CHOICE: &str = "option choice answer antwort opcion respuesta choix reponse optie antwoord opcja odpowiedz";
pub const LANGUAGE: &str = "english german spanish french dutch polish italian portuguese latin englisch deutsch spanisch \
    franzosisch espanol ingles frances aleman francais anglais allemand espagnol nederlands engels frans duits polski \
    angielski niemiecki";
pub const NOTES: &str = "notes note comments comment remarks remark todo notizen notiz kommentar bemerkung anmerkung notas comentario \
    comentarios remarque remarques commentaire commentaires opmerking opmerkingen notatki uwagi komentarz";
/// A header with any of these words is not for the players.
pub const BOOKKEEPING: &str = "id uuid guid sku slug status version rev revision author artist illustrator designer owner \
    created updated modified edited changed date url link path file filename printed tested playtested done approved \
    sort index balance row winrate datum autor datei pfad estado fecha archivo statut auteur fichier bestand wersja plik";
/// These are bookkeeping if every card has the same value.
pub const EDITION: &str = "set edition expansion game language copyright license";
/// A sheet of such a name holds no pieces.
pub const OTHER_SHEET: &str = "readme read_me about info instructions rules settings config lookup lookups lists legend key glossary \
    changelog log summary stats statistics totals balance ideas playtest playtests regeln anleitung reglas regles regels zasady";
pub const TOKENS: &str = "token tokens chit chits counters marker markers fichas jetons pions fiches zetony";
pub const TILES: &str = "tile tiles hexes plattchen losetas tuiles tegels kafelki plytki";

/// A label prints these in capitals.
const ABBREVIATIONS: &str = "hp vp xp mp ap atk def ac str dex con int wis cha";
const MAX_ABBREVIATION_LENGTH: usize = 3;

/// The lists by which a row is known to be a header.
const USUAL: [&str; 10] = [NAME, COPIES, KIND, BODY, FLAVOR, COST, POINTS, ANSWER, LANGUAGE, PICTURE];

/// Puts spaces between a header's words: `bonus1_type` becomes `bonus 1 type`, and `maxHand` becomes `max Hand`.
fn spaced(header: &str) -> String {
    let mut words = String::new();
    let mut last = ' ';
    for letter in header.replace('_', " ").chars() {
        let starts_word = last.is_lowercase() && (letter.is_uppercase() || letter.is_ascii_digit());
        if starts_word {
            words.push(' ');
        }
        words.push(letter);
        last = letter;
    }
    words
}

/// Normalizes a header to the form that these lists use.
pub fn key(header: &str) -> String {
    plain_words(&spaced(header)).join("_")
}

pub fn is_among(header: &str, list: &str) -> bool {
    let key = key(header);
    list.split_whitespace().any(|known| known == key)
}

pub fn has_word_of(header: &str, list: &str) -> bool {
    key(header).split('_').any(|word| list.split_whitespace().any(|known| known == word))
}

/// Splits a header such as `Option B`, `Taboo 2` or just `C` into its stem and its letter or digit.
pub fn numbering(header: &str) -> Option<(String, char)> {
    let key = key(header);
    let (stem, mark) = key.rsplit_once('_').unwrap_or(("", &key));
    let mark = mark.parse::<char>().ok().filter(|mark| matches!(mark, '1'..='8' | 'a'..='h'))?;
    Some((stem.into(), mark))
}

/// Returns whether a text is a common header in tables of cards.
pub fn is_usual(header: &str) -> bool {
    USUAL.iter().any(|list| is_among(header, list))
}

/// Returns a header as a card prints it, without what would be taken for markup or an expression.
pub fn label(header: &str) -> String {
    let is_identifier = !header.contains(' ');
    let words = spaced(header).replace(['{', '['], "(").replace(['}', ']'], ")").replace('*', "");
    let word = |(index, word): (usize, &str)| {
        let is_abbreviation = word == word.to_uppercase() || is_among(word, ABBREVIATIONS);
        let (first, rest) = word.split_at(word.ceil_char_boundary(1));
        match index {
            _ if is_abbreviation && word.chars().count() <= MAX_ABBREVIATION_LENGTH => word.to_uppercase(),
            0 if is_identifier => first.to_uppercase() + &rest.to_lowercase(),
            0 => first.to_uppercase() + rest,
            _ if is_identifier => word.to_lowercase(),
            _ => word.into(),
        }
    };
    words.trim_end_matches([':', '?', ' ']).split_whitespace().enumerate().map(word).collect::<Vec<_>>().join(" ")
}

/// Returns the index of the column that names the pieces, or else 0.
#[cfg(feature = "editor")]
pub fn name_column<'a>(mut headers: impl Iterator<Item = &'a String>) -> usize {
    headers.position(|header| is_among(header, NAME)).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headers_become_words() {
        for (header, expected) in [
            ("bonus1_type", "Bonus 1 type"),
            ("maxHandSize", "Max hand size"),
            ("MOVE_SPEED", "Move speed"),
            ("hp", "HP"),
            ("Größe (cm):", "Größe (cm)"),
            ("{{ x }}", "(( x ))"),
        ] {
            assert_eq!(label(header), expected);
        }
    }
}
