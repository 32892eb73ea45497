//! The real binary in a folder of its own, alone or on a pseudo-terminal.
#![allow(dead_code, reason = "each test file and the benchmark use a part")]

use std::{
    io::{Read, Write},
    path::PathBuf,
    process::{Command, Stdio},
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant},
};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

pub const BINARY: &str = env!("CARGO_BIN_EXE_plyback");
/// Ends a synchronized update, and so every frame.
const FRAME_END: &[u8] = b"\x1b[?2026l";
/// Only ever reached by a failing test.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Home(tempfile::TempDir);

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn folders(&self) -> [(&'static str, PathBuf); 4] {
        [
            ("XDG_CONFIG_HOME", "config"),
            ("XDG_STATE_HOME", "state"),
            ("XDG_CACHE_HOME", "cache"),
            ("XDG_DATA_HOME", "data"),
        ]
        .map(|(name, folder)| (name, self.path(folder)))
    }

    pub fn run_with(&self, args: &[&str], input: &[u8]) -> Ran {
        let mut command = Command::new(BINARY);
        command.args(args).current_dir(self.path("")).envs(self.folders());
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ran { status: output.status.code().unwrap(), out, err }
    }

    /// Runs arguments that are parted by spaces.
    pub fn run(&self, args: &str) -> Ran {
        self.run_with(&args.split_whitespace().collect::<Vec<_>>(), b"")
    }

    pub fn view(&self, args: &str) -> Terminal {
        self.view_at(args, 80, 24)
    }

    pub fn view_at(&self, args: &str, cols: u16, rows: u16) -> Terminal {
        self.terminal(
            CommandBuilder::from_argv(
                [BINARY].into_iter().chain(args.split_whitespace()).map(Into::into).collect(),
            ),
            cols,
            rows,
        )
    }

    pub fn terminal(&self, mut command: CommandBuilder, cols: u16, rows: u16) -> Terminal {
        command.cwd(self.path(""));
        self.folders().into_iter().for_each(|(name, folder)| command.env(name, folder));
        command.env("TERM", "xterm-256color");
        command.env("COLORTERM", "truecolor");
        ["NO_COLOR", "TERM_PROGRAM", "LC_TERMINAL"].into_iter().for_each(|name| command.env_remove(name));
        let pair = native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let (mut reader, (chunks, output)) = (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut chunk = vec![0; 1 << 16];
            while let Ok(read @ 1..) = reader.read(&mut chunk)
                && chunks.send((Instant::now(), chunk[..read].to_vec())).is_ok()
            {}
        });
        let (started, child) = (Instant::now(), pair.slave.spawn_command(command).unwrap());
        let (keyboard, parser) = (
            pair.master.take_writer().unwrap(),
            vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0),
        );
        Terminal { child, master: pair.master, keyboard, output, parser, raw: Vec::new(), started }
    }
}

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<(Instant, Vec<u8>)>,
    pub parser: vt100::Parser,
    /// All that the program has written.
    pub raw: Vec<u8>,
    pub started: Instant,
}

impl Terminal {
    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn text(&self) -> String {
        self.parser.screen().contents()
    }

    fn take(&mut self, chunk: &[u8]) {
        self.parser.process(chunk);
        self.raw.extend_from_slice(chunk);
    }

    /// Takes what has been written so far, without waiting.
    pub fn catch_up(&mut self) -> &mut Self {
        while let Ok((_, chunk)) = self.output.try_recv() {
            self.take(&chunk);
        }
        self
    }

    /// Waits for the end of a frame, and returns when it arrived.
    pub fn frame(&mut self) -> Instant {
        let mut frame = Vec::new();
        loop {
            let (arrived, chunk) = self
                .output
                .recv_timeout(PATIENCE)
                .unwrap_or_else(|_| panic!("no frame after\n{}", self.text()));
            frame.extend(chunk);
            if frame.ends_with(FRAME_END) {
                self.take(&frame);
                return arrived;
            }
        }
    }

    pub fn wait_until(&mut self, is_there: impl Fn(&Self) -> bool) -> &mut Self {
        while !is_there(self) {
            self.frame();
        }
        self
    }

    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(|terminal| terminal.text().contains(text))
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    #[cfg(unix)]
    pub fn signal(&mut self, signal: rustix::process::Signal) -> &mut Self {
        rustix::process::kill_process(rustix::process::Pid::from_raw(self.pid() as i32).unwrap(), signal)
            .unwrap();
        self
    }

    /// Waits for the program's end, takes all that it wrote, and returns its exit status.
    pub fn finish(&mut self) -> u32 {
        while let Ok((_, chunk)) = self.output.recv_timeout(PATIENCE) {
            self.take(&chunk);
        }
        self.child.wait().unwrap().exit_code()
    }

    #[cfg(unix)]
    pub fn is_restored(&self) -> bool {
        let screen = self.parser.screen();
        let modes = format!("{:?}", self.master.get_termios().unwrap().local_flags);
        !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste())
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && modes.contains("ICANON")
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}
