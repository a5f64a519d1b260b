//! The editor's questions, and the engine that answers them.

use serde::{Deserialize, Serialize};

use super::canvas::{CanvasView, Viewport, canvas, thumbnail};
use super::changing::{apply, changes_of, job_settings, open_side, validate_uploads};
use super::game::{Checked, GameView, check, icons};
use super::output::{ChangesView, CountRequest, Counted, ExportRequest, analyze, changes, earlier_print, export};
use super::project_zip::zip;
use super::start::{Started, attach_all, samples, start};
use super::state::{Attached, OpenProject};
use crate::answers::gallery::Detail;
use crate::answers::player::{PlayerQuestion, Printed, print};
use crate::answers::problems::{ProblemView, views};
use crate::answers::reply::{Reply, attach, unreadable};
use crate::answers::session::strict_options;
use crate::answers::settings::Settings;
use crate::api::{Deck, Error, Files, Problem};
use crate::base::choice::Choice;
use crate::base::files::{Bytes, FileChanges};
use crate::base::problem as engine;
use crate::edit::{Edit, Outcome, TableView, Target, table_views};
use crate::layout::{Job, JobSettings};
use crate::print::cut_file::CutFormat;
use crate::print::pictures::png;
use crate::print::rulebook_pages;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[serde(tag = "ask", rename_all_fields = "camelCase")]
pub enum StudioQuestion {
    /// The attached files become the project. Without any, it is the built-in game.
    Open,
    /// The attached files are added, replaced or removed.
    Put,
    /// Like `put`, for files that the user has chosen. Each must be what its name says.
    Upload,
    /// The game as files to edit, which are attached.
    GameFiles {
        language: String,
    },
    /// The project that the attached files hold or give. Its files are attached.
    Start {
        name: String,
        language: String,
        style: Option<String>,
    },
    /// Pictures of some pieces of the project that the attached files would give.
    Samples {
        name: String,
        language: String,
        style: Option<String>,
    },
    Game,
    /// With `trial`, the side as that edit would leave it.
    Canvas {
        target: Target,
        viewport: Viewport,
        trial: Option<Edit>,
    },
    Thumbnail {
        target: Target,
        pixels: f32,
    },
    Tables {
        component: usize,
    },
    Check {
        first: usize,
    },
    /// The changed files are attached.
    Edit {
        target: Target,
        edit: Edit,
    },
    Icons {
        word: String,
    },
    /// A PNG of each page is attached.
    Rulebook,
    /// What has changed since the attached PDF. A file without a name is the list of pieces from one.
    Changes,
    /// The PDF, or with an attached earlier one just the changes. `cut_format` adds cut files.
    Print {
        cut_format: Option<String>,
    },
    Export {
        request: ExportRequest,
    },
    Analyze {
        request: CountRequest,
    },
    Zip {
        is_for_players: bool,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[serde(tag = "ask", content = "answer")]
pub enum StudioAnswer {
    Open(()),
    Put(()),
    Upload(()),
    GameFiles(()),
    Start(Started),
    Samples(()),
    Game(Box<GameView>),
    Canvas(Box<CanvasView>),
    Thumbnail(()),
    Tables(Vec<TableView>),
    Check(Checked),
    Edit(Outcome),
    Icons(Vec<(String, String)>),
    Rulebook(Vec<ProblemView>),
    Changes(ChangesView),
    Print(Printed),
    Export(Vec<ProblemView>),
    Analyze(Counted),
    Zip(()),
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Question {
    Player(PlayerQuestion),
    Studio(StudioQuestion),
}

/// The engine in the page's worker.
pub struct Studio {
    pub(super) project: OpenProject,
    /// The files for the next question.
    attached: Vec<(String, Option<Bytes>)>,
    revision: u64,
}

/// How many revision numbers each opened project has for its pictures, and how many projects each engine has.
const REVISIONS: u64 = 1 << 24;

impl Studio {
    /// It starts with the built-in game. `id` is a number that no earlier engine of the page had.
    pub fn new(id: u16) -> Studio {
        let revision = u64::from(id) * REVISIONS * REVISIONS;
        let project = OpenProject::new(&FileChanges::new(), revision).expect("no file is there to be refused");
        Studio { project, attached: Vec::new(), revision }
    }

    /// Adds a file to the next question. Without bytes, it is one to remove.
    pub fn attach(&mut self, name: String, bytes: Option<Vec<u8>>) {
        self.attached.push((name, bytes.map(Bytes::from)));
    }

    /// Answers `[settings, question]`. `progress` is told how much of a long job is done.
    pub fn ask(&mut self, request: &str, progress: &(dyn Fn(f32) + Sync)) -> Reply {
        let attached = std::mem::take(&mut self.attached);
        match serde_json::from_str::<(Settings, Question)>(request) {
            Ok((settings, Question::Player(question))) => {
                Reply::of(|files| question.answer(&self.project.session, &settings, files, progress))
            }
            Ok((settings, Question::Studio(question))) => {
                Reply::of(|files| self.answer(question, &settings, attached, files, progress))
            }
            Err(error) => Reply::of(|_| Err::<(), _>(unreadable(error))),
        }
    }

    /// Frees what the last answer needed. Call it once that answer is on its way.
    pub fn tidy_up(&self) {
        self.project.free_spent_deck();
    }

    fn answer(
        &mut self,
        question: StudioQuestion,
        settings: &Settings,
        attached: Vec<(String, Option<Bytes>)>,
        files: &mut FileChanges,
        progress: &(dyn Fn(f32) + Sync),
    ) -> Result<StudioAnswer, Error> {
        use {StudioAnswer as Answer, StudioQuestion as Ask};

        let given: &Attached =
            &Vec::from_iter(attached.iter().filter_map(|(name, bytes)| Some((name.clone(), bytes.clone()?))));
        let project = &self.project;
        let session = &project.session;
        let renderer = &session.renderer;
        let editor_settings = &settings.of_editor();
        let edited_deck =
            || session.deck(editor_settings).and_then(|deck| Ok((job_settings(&deck, editor_settings)?, deck)));
        Ok(match question {
            Ask::Open => {
                self.revision += REVISIONS;
                self.project = OpenProject::new(&attached.into_iter().collect(), self.revision)?;
                Answer::Open(())
            }
            Ask::Put => {
                project.change(&attached.into_iter().collect())?;
                Answer::Put(())
            }
            Ask::Upload => {
                validate_uploads(given)?;
                project.change(&attached.into_iter().collect())?;
                Answer::Upload(())
            }
            Ask::GameFiles { language } => {
                attach_all(files, Files::game(Some(&language))?);
                Answer::GameFiles(())
            }
            Ask::Start { name, language, style } => {
                Answer::Start(start(given, &name, &language, style.as_deref(), files)?)
            }
            Ask::Samples { name, language, style } => {
                Answer::Samples(samples(given, &name, &language, style.as_deref(), files)?)
            }
            Ask::Game => Answer::Game(edited_deck().map(|(job, deck)| GameView::new(&deck, &job))?.into()),
            Ask::Canvas { target, viewport, trial } => {
                let (job, deck) = edited_deck()?;
                let job = JobSettings { bleed: viewport.bleed(), ..job };
                let mut draw = |deck: &Deck| canvas(&open_side(deck, target, job)?, viewport, renderer, files);
                let Some(edit) = trial else { return Ok(Answer::Canvas(draw(&deck)?.into())) };
                let (changes, _) = changes_of(&open_side(&deck, target, job)?, &edit, given)?;
                Answer::Canvas(project.with_changes(&changes, editor_settings, draw)?.into())
            }
            Ask::Thumbnail { target, pixels } => {
                let (job, deck) = edited_deck()?;
                attach(files, "piece.png", thumbnail(open_side(&deck, target, job)?, pixels, renderer)?);
                Answer::Thumbnail(())
            }
            Ask::Tables { component } => {
                let (_, deck) = edited_deck()?;
                let component = component.min(deck.deal.dealt.components.len() - 1);
                Answer::Tables(table_views(&deck.deal, component).map_err(Error::of)?)
            }
            Ask::Check { first } => Answer::Check(edited_deck().map(|(job, deck)| check(&deck, job, first))?),
            Ask::Edit { target, edit } => {
                let (changes, outcome) = apply(project, editor_settings, target, &edit, given)?;
                *files = changes;
                Answer::Edit(outcome)
            }
            Ask::Icons { word } => Answer::Icons(icons(&edited_deck()?.1, &word)),
            Ask::Rulebook => Answer::Rulebook(self.rulebook(editor_settings, files)?),
            Ask::Changes => Answer::Changes(changes(&*session.deck(settings)?, settings, given)?),
            Ask::Print { cut_format } => {
                let deck = session.deck(settings)?;
                let mut options = strict_options(&deck, settings)?;
                if let Some(earlier) = earlier_print(given)? {
                    options = options.since(&earlier);
                }
                if let Some(format) = cut_format {
                    options = options
                        .cut_files(CutFormat::parse(&format).map_err(|why| Error::of(engine::Problem::bug(why)))?);
                }
                Answer::Print(print(&deck, &options, files, progress)?)
            }
            Ask::Export { request } => {
                Answer::Export(export(&*session.deck(settings)?, settings, request, files, progress)?)
            }
            Ask::Analyze { request } => Answer::Analyze(analyze(&*session.deck(settings)?, request, files)?),
            Ask::Zip { is_for_players } => Answer::Zip(zip(project, settings, is_for_players, files)?),
        })
    }

    fn rulebook(&self, settings: &Settings, files: &mut FileChanges) -> Result<Vec<ProblemView>, Error> {
        let deck = self.project.session.deck(settings)?;
        let print = deck.setup.settings(&settings.print_options(&deck).0)?;
        let job = Job::new(print.job);
        for (number, page) in
            rulebook_pages(&deck.deal, &print.setup, &job).into_iter().flat_map(|set| set.pages).enumerate()
        {
            let dpi = Detail::Fine.page_dpi([page.scene.size.width.0, page.scene.size.height.0]);
            attach(
                files,
                format!("{number:04}.png"),
                png::of_scene(&self.project.session.renderer, &page.scene, dpi).map_err(Error::of)?,
            );
        }
        Ok(views(&Problem::all(job.problems())))
    }
}
