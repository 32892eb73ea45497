//! What tmux knows of the terminal around it.

use std::{
    path::PathBuf,
    process::{Command, Stdio},
    sync::mpsc::Sender,
    thread,
};

use crate::viewer::terminal::runtime::Wake;

/// No terminal's answer starts like this.
const REPORT_FORMAT: &str = "tmux|#{client_termfeatures}|#{client_termtype}";

/// Runs tmux on a thread, and sends what it says as one more answer.
pub(super) fn ask(wakes: Sender<Wake>) {
    let Some(pane) = std::env::var_os("TMUX_PANE") else { return };
    thread::spawn(move || {
        let mut command = Command::new(server_program().unwrap_or_else(|| "tmux".into()));
        command.args(["display-message", "-p", "-t"]).arg(pane).arg(REPORT_FORMAT).stdin(Stdio::null());
        if let Ok(output) = command.output() {
            let _ = wakes.send(Wake::Answer(String::from_utf8_lossy(&output.stdout).into_owned()));
        }
    });
}

/// The program that the server runs, where the system tells. A tmux of another version cannot talk to it.
fn server_program() -> Option<PathBuf> {
    // The variable holds the socket, the server's process and the session.
    let variable = std::env::var("TMUX").ok()?;
    let server: u32 = variable.rsplit(',').nth(1)?.parse().ok()?;
    let program = std::fs::read_link(format!("/proc/{server}/exe")).ok()?;
    (program.file_name()? == "tmux").then_some(program)
}

pub(super) struct Report {
    /// The outer terminal's name and version, if it told them.
    pub(super) terminal_name: String,
    pub(super) has_sixel: bool,
    pub(super) has_true_color: bool,
}

impl Report {
    /// None for any other answer, and while no terminal is attached.
    pub(super) fn parse(answer: &str) -> Option<Self> {
        let fields: Vec<&str> = answer.trim_end().splitn(3, '|').collect();
        let ["tmux", features, terminal_name] = fields[..] else { return None };
        if features.is_empty() && terminal_name.is_empty() {
            return None;
        }
        let has_feature = |name| features.split(',').any(|feature| feature == name);
        Some(Self {
            terminal_name: terminal_name.to_owned(),
            has_sixel: has_feature("sixel"),
            has_true_color: has_feature("RGB"),
        })
    }
}
