//! `uci`: the built-in engine on standard input and output.

use std::io::{self, BufRead, Write};

pub(super) fn serve() {
    let lines = io::stdin().lock().split(b'\n').map_while(Result::ok);
    let commands = lines.map(|line| String::from_utf8_lossy(&line).into_owned());
    crate::engine::serve(commands, &|line| {
        let _ = io::stdout().write_all((line + "\n").as_bytes());
    });
}
