//! `smackshapes completions` and `smackshapes man`, both made from the flags themselves.

use std::io;

use clap::Command;
use clap_mangen::Man;

use crate::base::problem::{Problem, Result};
use crate::cli::terminal;

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  smackshapes completions bash > ~/.local/share/bash-completion/completions/smackshapes"
)]
pub struct Completions {
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, mut command: Command) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "smackshapes", &mut script);
        terminal::bytes(&script)
    }
}

/// Prints the man page, with a section for each command.
pub fn man(command: Command) -> Result<()> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let man = Man::new(command.clone());
    man.render_title(&mut page)
        .and_then(|()| man.render_name_section(&mut page))
        .and_then(|()| man.render_synopsis_section(&mut page))
        .and_then(|()| command.get_subcommands().try_for_each(|command| section(command, &mut page)))
        .map_err(|error| Problem::bug(format!("cannot make the man page: {error}")))?;
    page.extend(b".SH EXIT STATUS\n0 done, 1 bad input or a failed write, 2 bad usage.\n");
    terminal::bytes(&page)
}

/// Appends the sections of a command and of its subcommands, in roff.
fn section(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let man = Man::new(command.clone());
    let mut body = Vec::new();
    man.render_description_section(&mut body)?;
    man.render_synopsis_section(&mut body)?;
    man.render_options_section(&mut body)?;
    let body = String::from_utf8_lossy(&body).replace(".SH DESCRIPTION\n", "").replace(".SH ", ".SS ");
    let examples =
        command.get_after_help().map(|text| format!(".PP\n.nf\n{}\n.fi\n", text.to_string().replace('-', "\\-")));
    let title = command.get_bin_name().unwrap_or_default().to_uppercase();
    page.extend(format!(".SH \"{title}\"\n{body}{}", examples.unwrap_or_default()).bytes());
    command.get_subcommands().try_for_each(|command| section(command, page))
}
