//! Lines of text to and from an engine: a child process, or the built-in one on a thread.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    path::Path,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::{Duration, Instant},
};

const LONGEST_LINE: u64 = 64 << 10;
const TIME_TO_QUIT: Duration = Duration::from_millis(300);

pub(super) struct Link {
    /// Written out by a thread, so that an engine which reads nothing blocks nobody.
    commands: Sender<String>,
    /// Bounded, so that a flood costs no memory. It closes when the engine ends.
    pub(super) replies: Receiver<String>,
    child: Option<Child>,
}

impl Link {
    pub(super) fn to_builtin() -> Self {
        let ((commands, inbox), (outbox, replies)) = (mpsc::channel(), mpsc::sync_channel(1024));
        thread::spawn(move || super::serve(inbox.into_iter(), &|line| _ = outbox.send(line)));
        Self { commands, replies, child: None }
    }

    pub(super) fn to_program(program: &Path) -> io::Result<Self> {
        let mut command = Command::new(program);
        // In a group of its own, it is spared the terminal's Ctrl-C and can be ended with its children.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let ((commands, inbox), (outbox, replies)) = (mpsc::channel::<String>(), mpsc::sync_channel(1024));
        thread::spawn(move || {
            inbox.into_iter().try_for_each(|line| input.write_all((line + "\n").as_bytes()))
        });
        thread::spawn(move || {
            let (mut output, mut line) = (BufReader::new(output), Vec::new());
            while output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|read| read > 0)
                && outbox.send(String::from_utf8_lossy(&line).trim().to_owned()).is_ok()
            {
                line.clear();
            }
        });
        Ok(Self { commands, replies, child: Some(child) })
    }

    /// The built-in engine's process is our own.
    pub(super) fn process_id(&self) -> u32 {
        self.child.as_ref().map_or_else(std::process::id, Child::id)
    }

    /// An engine that is gone shows when its reply is awaited.
    pub(super) fn send(&self, command: impl Into<String>) {
        let _ = self.commands.send(command.into());
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.send("stop");
        self.send("quit");
        let Some(child) = &mut self.child else { return };
        let deadline = Instant::now() + TIME_TO_QUIT;
        while Instant::now() < deadline && self.replies.recv_timeout(deadline - Instant::now()).is_ok() {}
        // Before the wait, while the number still belongs to this child.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(child),
            rustix::process::Signal::KILL,
        );
        let _ = child.kill();
        let _ = child.wait();
    }
}
