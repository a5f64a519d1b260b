//! `smackshapes shapez plan`

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::task_flags::{TaskFlags, verified};
use crate::base::hints::counted;
use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::cli::{save, terminal};
use crate::deck::list::JSON_FORMAT;
use crate::draw::render::Renderer;
use crate::draw::scene::Page;
use crate::draw::units::MM_PER_INCH;
use crate::games::shapez::engine::Rules;
use crate::games::shapez::engine::planner::{obstacle, plan};
use crate::games::shapez::engine::solver::Task;
use crate::games::shapez::engine::step::{Operand, Shapes, Step, each_shape};
use crate::games::shapez::pictures::plan_chart;
use crate::print::pdf::{PdfFile, PdfOptions, PhotoStorage};
use crate::print::pictures::png;
use crate::project::{ProjectFiles, ProjectSource};

const CHART_DPI: f32 = 200.0;
/// A long plan's picture gets a lower resolution, so that viewers can open it.
const MAX_PIXELS: f32 = 30e6;

#[derive(Clone, Copy, clap::ValueEnum)]
enum PlanFormat {
    Text,
    Json,
}

/// Find a short plan for a shape of any size, at once
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  smackshapes shapez plan CrRgSbWy
  smackshapes shapez plan RuCw--Cw:----Ru-- --rules shapez1 --draw logo.png")]
pub struct Plan {
    #[command(flatten)]
    task: TaskFlags,
    /// Also draw the plan as a chart to build from
    #[arg(long, value_name = "FILE.png|pdf")]
    draw: Option<PathBuf>,
    /// For people, or for programs
    #[arg(long, default_value = "text", ignore_case = true)]
    format: PlanFormat,
}

impl Plan {
    pub fn run(self, rules: Rules) -> Result<()> {
        self.task.with_task(rules, |task| {
            let steps = verified(task, find_plan(task)?)?;
            if let Some(path) = &self.draw {
                draw(path, task, &steps)?;
            }
            match self.format {
                PlanFormat::Text => steps.iter().try_for_each(|step| terminal::result(step.line(rules)))?,
                PlanFormat::Json => terminal::result(format!("{:#}", as_json(task, &steps)))?,
            }
            terminal::message(format!("{}, verified by replay; not proven shortest", counted(steps.len(), "step")));
            Ok(())
        })
    }
}

fn find_plan(task: &Task) -> Result<Vec<Step>, Problem> {
    if let Some(reason) = obstacle(task) {
        let hint = "add a shape that has it to --from, or allow more --machines";
        let message = message!("impossible-shape", "{shape} is impossible: {reason}", shape = task.target, reason);
        return Err(Problem::new(message, hint));
    }
    let hint = "one may still exist, though the machines cannot make every stable shape";
    plan(task).ok_or_else(|| {
        let message = message!("no-plan", "no plan was found for {shape}", shape = task.target);
        Problem::new(message, hint)
    })
}

fn as_json(task: &Task, steps: &[Step]) -> Value {
    let codes = |shapes: Shapes| each_shape(shapes).map(|shape| shape.to_string()).collect::<Value>();
    let step_json = |step: &Step| {
        let mut value =
            json!({"op": step.machine.name(), "inputs": codes(step.inputs()), "outputs": codes(step.run(task.rules))});
        match step.with {
            Operand::Color(color) => value["color"] = color.letter().to_string().into(),
            Operand::Quadrant(quadrant) => value["quadrant"] = (quadrant as u8).into(),
            Operand::Nothing | Operand::Shape(_) => {}
        }
        value
    };
    let steps: Value = steps.iter().map(step_json).collect();
    json!({"format": JSON_FORMAT, "target": task.target.to_string(), "steps": steps})
}

fn draw(path: &Path, task: &Task, steps: &[Step]) -> Result<()> {
    let assets = ProjectSource::load(&ProjectFiles::built_in())?.assets_for(&[])?;
    let chart = plan_chart(&assets.fonts, task, steps);
    if path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("pdf")) {
        let options = PdfOptions {
            title: task.target.to_string(),
            dpi: CHART_DPI,
            compact: true,
            duplex: None,
            photos: PhotoStorage::LOSSLESS,
            piece_list: None,
        };
        return save::pdf(path, PdfFile::new(&[Page::of(chart)], &options, &|_| ())?).map(drop);
    }
    let dpi = CHART_DPI.min(chart.size.density_within(MAX_PIXELS) * MM_PER_INCH);
    save::file(path, "png", &png::of_scene(&Renderer::default(), &chart, dpi)?)
}
