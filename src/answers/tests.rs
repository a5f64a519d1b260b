use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use super::player::{PlayerAnswer, PlayerQuestion};
use super::settings::Settings;
use super::studio::{StudioAnswer, StudioQuestion};

struct Declarations {
    /// Each type's declaration in TypeScript, by its name.
    texts: BTreeMap<String, String>,
    config: Config,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() || self.texts.contains_key(&T::ident(&self.config)) {
            return;
        }
        let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        self.texts.insert(T::ident(&self.config), declaration);
        T::visit_dependencies(self);
    }
}

#[test]
fn the_pages_types_are_the_engines() {
    let mut found = Declarations { texts: BTreeMap::new(), config: Config::new() };
    found.visit::<Settings>();
    found.visit::<PlayerQuestion>();
    found.visit::<PlayerAnswer>();
    found.visit::<StudioQuestion>();
    found.visit::<StudioAnswer>();
    let head = "// The engine's types. `RENEW=1 cargo test --lib pages_types` writes this file.\n".to_string();
    let text = [head].into_iter().chain(found.texts.into_values()).collect::<Vec<_>>().join("\n");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/web/generated/protocol.ts");
    if std::env::var_os("RENEW").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == text, "run this test again with RENEW=1");
}
