//! What a problem says, in a form that programs can compare and translate.

/// A sentence, with the code of its kind and the values that were put into it.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    /// Names the kind of problem, such as `unknown-key`, whatever its wording.
    pub code: &'static str,
    pub arguments: Vec<(&'static str, String)>,
    /// The sentence in English.
    pub text: String,
}

/// Makes a [`Message`] from a code, a format string, and every value that the string names.
///
/// `message!("unknown-sheet", "{file} has no sheet `{sheet}`", file = self.name(), sheet)`
macro_rules! message {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($code:literal, $template:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        match ($(&$crate::base::message::message!(@value $name $($value)?),)*) {
            ($($name,)*) => $crate::base::message::Message {
                code: $code,
                arguments: vec![$((stringify!($name), $name.to_string())),*],
                // `concat!` keeps the string from capturing a variable that is not among the arguments.
                text: format!(concat!($template) $(, $name = $name)*),
            },
        }
    };
}
pub(crate) use message;
