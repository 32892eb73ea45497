//! Lines of text to and from an engine: a child process, or the built-in one on a thread.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    path::Path,
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    sync::mpsc::{self, Receiver, Sender, SyncSender},
    thread,
    time::{Duration, Instant},
};

const LONGEST_LINE: u64 = 64 << 10;
/// An engine that floods us must wait, and so costs no memory.
const MOST_UNREAD_LINES: usize = 1024;
const TIME_TO_QUIT: Duration = Duration::from_millis(300);

pub(super) struct Link {
    /// Written out by a thread, so that an engine which reads nothing blocks nobody.
    commands: Sender<String>,
    /// The words of each line are one space apart. The channel closes when the engine ends.
    pub(super) replies: Receiver<String>,
    child: Option<Child>,
}

impl Link {
    pub(super) fn to_builtin() -> Self {
        let (commands, inbox) = mpsc::channel();
        let (outbox, replies) = mpsc::sync_channel(MOST_UNREAD_LINES);
        thread::spawn(move || super::serve(inbox.into_iter(), &|line| _ = outbox.send(line)));
        Self { commands, replies, child: None }
    }

    pub(super) fn to_program(program: &Path) -> io::Result<Self> {
        let mut command = Command::new(program);
        // GNU Chess speaks UCI only when it is asked to.
        if program.file_stem().is_some_and(|name| name == "gnuchess") {
            command.arg("--uci");
        }
        give_own_process_group(&mut command);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let input = child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let output = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        #[cfg(unix)]
        super::suspend::add_engine(&child);

        let (commands, inbox) = mpsc::channel();
        let (outbox, replies) = mpsc::sync_channel(MOST_UNREAD_LINES);
        thread::spawn(move || write_commands(inbox, input));
        thread::spawn(move || read_replies(output, &outbox));
        Ok(Self { commands, replies, child: Some(child) })
    }

    pub(super) fn is_builtin(&self) -> bool {
        self.child.is_none()
    }

    /// An engine that is gone shows when its reply is awaited.
    pub(super) fn send(&self, command: impl Into<String>) {
        let _ = self.commands.send(command.into());
    }
}

/// This spares the engine the terminal's Ctrl-C, and lets it be ended together with its children.
#[cfg(unix)]
fn give_own_process_group(command: &mut Command) {
    std::os::unix::process::CommandExt::process_group(command, 0);
}

/// This spares the engine the console's Ctrl-C.
#[cfg(windows)]
fn give_own_process_group(command: &mut Command) {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
}

fn write_commands(commands: Receiver<String>, mut input: ChildStdin) -> io::Result<()> {
    for command in commands {
        input.write_all((command + "\n").as_bytes())?;
    }
    Ok(())
}

fn read_replies(output: ChildStdout, replies: &SyncSender<String>) -> io::Result<()> {
    let mut output = BufReader::new(output);
    let mut bytes = Vec::new();
    while output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? > 0 {
        // UCI allows any white space between words.
        let line = String::from_utf8_lossy(&bytes).split_whitespace().collect::<Vec<_>>().join(" ");
        if !line.is_empty() && replies.send(line).is_err() {
            break;
        }
        bytes.clear();
    }
    Ok(())
}

impl Drop for Link {
    fn drop(&mut self) {
        self.send("stop");
        self.send("quit");
        let Some(child) = &mut self.child else { return };
        let deadline = Instant::now() + TIME_TO_QUIT;
        while let Some(time_left) = deadline.checked_duration_since(Instant::now()) {
            if self.replies.recv_timeout(time_left).is_err() {
                break;
            }
        }
        // This comes before the wait, while the group's number still belongs to this child.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            super::suspend::remove_engine(child);
            let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
        }
        let _ = child.kill();
        let _ = child.wait();
    }
}
