//! What the tests of the page and of the preview both do in a browser.

use serde_json::{Value, json};

use crate::driver::{Browser, SETTLED};
use crate::scratch::checkout;

/// A drag takes so many steps, as a hand would.
const STEPS: usize = 6;

impl Browser {
    /// Does something, and waits until the cards look different.
    #[track_caller]
    pub fn redraws(&self, change: impl FnOnce()) {
        const CARDS: &str = "$$('#cards img, canvas').map((image) => image.src ?? image.toDataURL()).join()";
        self.eval(&format!("void (document.before = {CARDS})"));
        change();
        self.until(&format!("document.before !== {CARDS} && {SETTLED}"));
    }

    pub fn unfold(&self) {
        self.until("$('#settings') !== null");
        self.eval("$$('#settings details').forEach((part) => (part.open = true))");
    }

    #[track_caller]
    pub fn choose(&self, setting: &str, value: &str) {
        self.pick(&format!("[name={setting}]"), value);
    }

    #[track_caller]
    pub fn pick(&self, menu: &str, value: &str) {
        // An option whose text is its value has no attribute to find it by.
        self.until(&format!(
            "$$('{menu} option').find((option) => option.value === '{value}').toggleAttribute('data-wanted', true)"
        ));
        self.click("[data-wanted]");
        self.eval("$('[data-wanted]')?.removeAttribute('data-wanted')");
    }

    pub fn new_tab(&self) {
        self.post("/window", json!({"handle": self.post("/window/new", json!({"type": "tab"}))["handle"]}));
    }

    /// The point of the window at these shares of an element's width and height.
    #[track_caller]
    pub fn point(&self, selector: &str, [across, down]: [f64; 2]) -> [f64; 2] {
        self.until(&format!("$({}) !== null", json!(selector)));
        let script = format!(
            "((box) => [box.x + box.width * {across}, box.y + box.height * {down}])($({}).getBoundingClientRect())",
            json!(selector)
        );
        serde_json::from_value(self.eval(&script)).unwrap()
    }

    /// `pointer` is `mouse` or `touch`. From a point to itself, it is a click.
    pub fn drag(&self, pointer: &str, from: [f64; 2], to: [f64; 2]) {
        let move_to = |step: usize| {
            let [x, y] =
                [0, 1].map(|axis| (from[axis] + (to[axis] - from[axis]) * step as f64 / STEPS as f64).round() as i64);
            json!({"type": "pointerMove", "x": x, "y": y, "duration": 20})
        };
        let button = |kind: &str| json!({"type": kind, "button": 0});
        let moves = (1..=STEPS).filter(|_| from != to).map(move_to);
        let actions: Value =
            [move_to(0), button("pointerDown")].into_iter().chain(moves).chain([button("pointerUp")]).collect();
        self.post("/actions", json!({"actions": [{"type": "pointer", "id": pointer, "parameters": {"pointerType": pointer}, "actions": actions}]}));
    }

    /// Has axe-core look at all that is on show, and refuses any fault that it calls serious or worse.
    #[track_caller]
    pub fn assert_accessible(&self) {
        self.until(SETTLED);
        let axe = std::fs::read_to_string(checkout("web/node_modules/axe-core/axe.min.js")).unwrap();
        let script = format!(
            "const done = arguments[0]; {axe}; window.axe.run().then(({{violations}}) => done(violations
                .filter(({{impact}}) => ['serious', 'critical'].includes(impact))
                .flatMap(({{id, nodes}}) => nodes.map(({{target}}) => `${{id}}: ${{target}}`))), (error) => done([`${{error}}`]))"
        );
        assert_eq!(self.post("/execute/async", json!({"script": script, "args": []})), json!([]));
    }
}
