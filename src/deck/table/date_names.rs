//! The names of months and days, for a date format that names its language.

use ssfmt::Locale;

/// The low bits of a Windows locale id name its language.
const LANGUAGE_BITS: u32 = 0x3ff;
const GERMAN: u32 = 0x07;
const SPANISH: u32 = 0x0a;
const FRENCH: u32 = 0x0c;
const DUTCH: u32 = 0x13;
const POLISH: u32 = 0x15;

/// Each language's id, its months in full and short, and its days from Sunday in full and short.
const NAMES: [(u32, [&str; 4]); 5] = [
    (
        GERMAN,
        [
            "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
            "Jan Feb Mär Apr Mai Jun Jul Aug Sep Okt Nov Dez",
            "Sonntag Montag Dienstag Mittwoch Donnerstag Freitag Samstag",
            "So Mo Di Mi Do Fr Sa",
        ],
    ),
    (
        SPANISH,
        [
            "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
            "ene feb mar abr may jun jul ago sep oct nov dic",
            "domingo lunes martes miércoles jueves viernes sábado",
            "dom lun mar mié jue vie sáb",
        ],
    ),
    (
        FRENCH,
        [
            "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
            "janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.",
            "dimanche lundi mardi mercredi jeudi vendredi samedi",
            "dim. lun. mar. mer. jeu. ven. sam.",
        ],
    ),
    (
        DUTCH,
        [
            "januari februari maart april mei juni juli augustus september oktober november december",
            "jan feb mrt apr mei jun jul aug sep okt nov dec",
            "zondag maandag dinsdag woensdag donderdag vrijdag zaterdag",
            "zo ma di wo do vr za",
        ],
    ),
    (
        POLISH,
        [
            "stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października listopada grudnia",
            "sty lut mar kwi maj cze lip sie wrz paź lis gru",
            "niedziela poniedziałek wtorek środa czwartek piątek sobota",
            "niedz. pon. wt. śr. czw. pt. sob.",
        ],
    ),
];

/// Returns the names for a Windows locale id, or the English ones for any other language.
pub fn locale_of(id: Option<u32>) -> Locale {
    let names = NAMES.iter().find(|(language, _)| id.is_some_and(|id| id & LANGUAGE_BITS == *language));
    names.map_or_else(Locale::default, |(_, [months, short_months, days, short_days])| Locale {
        month_names_full: words(months),
        month_names_short: words(short_months),
        day_names_full: words(days),
        day_names_short: words(short_days),
        ..Locale::default()
    })
}

/// Returns what a `/` in a date format stands for.
pub fn date_separator(id: Option<u32>) -> &'static str {
    match id.map(|id| id & LANGUAGE_BITS) {
        Some(GERMAN | POLISH) => ".",
        Some(DUTCH) => "-",
        _ => "/",
    }
}

fn words<const COUNT: usize>(text: &'static str) -> [&'static str; COUNT] {
    Vec::from_iter(text.split(' ')).try_into().expect("each language names every month and day")
}
