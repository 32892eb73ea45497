//! Turns a terminal's bytes into events, wherever the reads happen to cut them.
//!
//! An escape byte is the Esc key, the first half of an Alt chord, or the start of a longer sequence.
//! Only what follows it, and how soon, tells which. The caller keeps the clock.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyModifiers};

use crate::viewer::terminal::runtime::Wake;

const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

/// How the answers begin that hold free text. Their first two bytes alone are Alt chords.
const TEXT_ANSWERS: [&[u8]; 9] = [
    b"\x1b_Gi=",
    b"\x1bP>|",
    b"\x1bP!|",
    b"\x1bP1$r",
    b"\x1bP1+r",
    b"\x1b]4;",
    b"\x1b]10;",
    b"\x1b]11;",
    b"\x1b]52;",
];

/// A character that comes later than this after an escape byte was typed after the Esc key.
const LONGEST_GAP_IN_A_CHORD: Duration = Duration::from_millis(40);
/// Hardly any key sends only the start of a sequence, so its rest is worth a long wait.
const SEQUENCE_WAIT: Duration = Duration::from_secs(1);
/// Giving up on a paste lets its rest run as commands, but waiting for ever would lock the keyboard.
const PASTE_WAIT: Duration = Duration::from_secs(5);

/// One whole key, report or answer at the front of the bytes.
struct Sequence {
    length: usize,
    /// None for bytes that mean nothing to the viewer.
    meaning: Option<Wake>,
}

impl Sequence {
    fn key(length: usize, code: KeyCode) -> Self {
        Self { length, meaning: Some(Wake::Input(Event::Key(code.into()))) }
    }

    fn ignored(length: usize) -> Self {
        Self { length, meaning: None }
    }

    fn answer(length: usize, text: &[u8]) -> Self {
        Self { length, meaning: Some(Wake::Answer(String::from_utf8_lossy(text).into_owned())) }
    }

    fn parsed(bytes: &[u8]) -> Self {
        let event = terminput::Event::parse_from(bytes).ok().flatten();
        let event = event.and_then(|event| terminput_crossterm::to_crossterm(event).ok());
        Self { length: bytes.len(), meaning: event.map(Wake::Input) }
    }

    /// What an escape byte in front of this one makes: an Alt chord of a key, and else the Esc key.
    fn after_escape(self) -> Self {
        let Some(Wake::Input(Event::Key(mut key))) = self.meaning else {
            return Self::key(1, KeyCode::Esc);
        };
        key.modifiers |= KeyModifiers::ALT;
        Self { length: 1 + self.length, meaning: Some(Wake::Input(Event::Key(key))) }
    }
}

pub(super) struct Decoder {
    escape_wait: Duration,
    /// The start of a sequence whose end has not come.
    pending: Vec<u8>,
}

impl Decoder {
    pub(super) fn new(escape_wait: Duration) -> Self {
        Self { escape_wait, pending: Vec::new() }
    }

    /// Takes the bytes of one read, which came so long after the read before.
    pub(super) fn feed(&mut self, bytes: &[u8], pause: Duration) -> Vec<Wake> {
        let mut decoded = Vec::new();
        if self.holds_only_escapes() && pause > LONGEST_GAP_IN_A_CHORD && is_typed_character(bytes) {
            decoded = self.give_up();
        }
        let unsearched = self.pending.len().saturating_sub(PASTE_END.len());
        let was_in_paste = self.pending.starts_with(PASTE_START);
        self.pending.extend_from_slice(bytes);
        // A long paste comes in thousands of reads, so only its newest bytes are searched.
        if was_in_paste && memchr::memmem::find(&self.pending[unsearched..], PASTE_END).is_none() {
            return decoded;
        }
        let mut taken = 0;
        while let Some(sequence) = first_sequence(&self.pending[taken..]) {
            taken += sequence.length;
            decoded.extend(sequence.meaning);
        }
        self.pending.drain(..taken);
        decoded
    }

    /// How long to wait for more bytes before [`Self::give_up`]. None if nothing is unfinished.
    pub(super) fn patience(&self) -> Option<Duration> {
        if self.pending.is_empty() {
            None
        } else if self.holds_only_escapes() {
            Some(self.escape_wait)
        } else if self.pending.starts_with(PASTE_START) {
            Some(PASTE_WAIT)
        } else {
            Some(SEQUENCE_WAIT)
        }
    }

    /// Makes what it can of an unfinished sequence. A broken one is dropped, never typed.
    pub(super) fn give_up(&mut self) -> Vec<Wake> {
        let pending = std::mem::take(&mut self.pending);
        let escape_key = |_| Wake::Input(Event::Key(KeyCode::Esc.into()));
        if let Some(text) = pending.strip_prefix(PASTE_START) {
            return vec![paste(text)];
        }
        match pending[..] {
            [ESC] | [ESC, ESC] => pending.iter().map(escape_key).collect(),
            [ESC, _] => alt_chord(&pending).and_then(|chord| chord.meaning).into_iter().collect(),
            _ => Vec::new(),
        }
    }

    fn holds_only_escapes(&self) -> bool {
        matches!(self.pending[..], [ESC] | [ESC, ESC])
    }
}

/// Whether a person may have typed this right after Esc. Nobody follows Esc so fast with Backspace,
/// or with a character that continues a sequence.
fn is_typed_character(bytes: &[u8]) -> bool {
    !matches!(bytes, [b'[' | b'O' | b'P' | b'_' | b']' | 0x7f | 0x08, ..])
}

fn paste(text: &[u8]) -> Wake {
    Wake::Input(Event::Paste(String::from_utf8_lossy(text).into_owned()))
}

/// None while the sequence is unfinished.
fn first_sequence(bytes: &[u8]) -> Option<Sequence> {
    if let Some(pasted) = bytes.strip_prefix(PASTE_START) {
        let end = memchr::memmem::find(pasted, PASTE_END)?;
        let length = PASTE_START.len() + end + PASTE_END.len();
        return Some(Sequence { length, meaning: Some(paste(&pasted[..end])) });
    }
    if TEXT_ANSWERS.iter().any(|start| bytes.starts_with(start)) {
        return text_answer(bytes);
    }
    if TEXT_ANSWERS.iter().any(|start| start.starts_with(bytes)) {
        return None;
    }
    match bytes {
        [ESC, b'[', ..] => control_sequence(bytes),
        [ESC, b'O', ..] => function_key(bytes),
        [ESC, ESC] => None,
        // Some terminals send Alt and an arrow as an escape byte before the arrow's own sequence.
        [ESC, ESC, b'[' | b'O', ..] if !bytes[1..].starts_with(PASTE_START) => {
            Some(first_sequence(&bytes[1..])?.after_escape())
        }
        [ESC, ESC, ..] => Some(Sequence::key(1, KeyCode::Esc)),
        [ESC, ..] => alt_chord(bytes),
        _ => character(bytes),
    }
}

fn alt_chord(bytes: &[u8]) -> Option<Sequence> {
    Some(character(&bytes[1..])?.after_escape())
}

fn character(bytes: &[u8]) -> Option<Sequence> {
    match bytes.first()? {
        b'\n' => return Some(Sequence::key(1, KeyCode::Enter)),
        0x08 => return Some(Sequence::key(1, KeyCode::Backspace)),
        _ => {}
    }
    let length = (bytes[0].leading_ones() as usize).clamp(1, 4);
    let encoded = &bytes[..length.min(bytes.len())];
    match std::str::from_utf8(encoded) {
        Ok(_) => Some(Sequence::parsed(encoded)),
        // Only the bad bytes go, so that they take no good key with them.
        Err(error) => error.error_len().map(Sequence::ignored),
    }
}

/// `ESC O`, perhaps a digit for the modifiers, and a letter.
fn function_key(bytes: &[u8]) -> Option<Sequence> {
    match bytes[2..] {
        [] | [b'2'..=b'8'] => None,
        [b'A'..=b'D' | b'F' | b'H' | b'P'..=b'S', ..] => Some(Sequence::parsed(&bytes[..3])),
        [b'M', ..] => Some(Sequence::key(3, KeyCode::Enter)),
        // The keypad's middle key, and rxvt's arrows with Ctrl.
        [b'E' | b'a'..=b'd', ..] => Some(Sequence::ignored(3)),
        [modifiers @ b'2'..=b'8', letter @ b'A'..=b'S', ..] => {
            Some(Sequence { length: 4, ..Sequence::parsed(&[ESC, b'[', b'1', b';', modifiers, letter]) })
        }
        _ => alt_chord(bytes),
    }
}

/// `ESC [`, parameters, and a final byte.
fn control_sequence(bytes: &[u8]) -> Option<Sequence> {
    let is_answer = matches!(bytes.get(2)?, b'?' | b'>');
    let length = match bytes[2] {
        // The old mouse report has three raw bytes, in which a place too far out to encode is zero.
        b'M' if bytes.get(4..6)?.iter().any(|&place| place <= b' ') => return Some(Sequence::ignored(6)),
        b'M' => 6,
        // The Linux console's function keys.
        b'[' => 4,
        _ => {
            // rxvt ends its shifted keys with a dollar sign.
            let is_last = |&byte: &u8| !(b' '..=b'?').contains(&byte) || (byte == b'$' && !is_answer);
            let last = 2 + bytes[2..].iter().position(is_last)?;
            // A control character, such as Ctrl-C or another escape, breaks the sequence off.
            match (bytes[last].is_ascii_graphic(), last) {
                (true, _) => last + 1,
                (false, 2) => return alt_chord(bytes),
                (false, _) => return Some(Sequence::ignored(last)),
            }
        }
    };
    let sequence = bytes.get(..length)?;
    if is_answer || sequence.ends_with(b"t") {
        return Some(Sequence::answer(length, &sequence[1..]));
    }
    Some(Sequence::parsed(sequence))
}

/// Text up to a bell or `ESC \`. Any other control character breaks it off.
fn text_answer(bytes: &[u8]) -> Option<Sequence> {
    let end = 1 + bytes[1..].iter().position(u8::is_ascii_control)?;
    match bytes[end..] {
        [BELL, ..] => Some(Sequence::answer(end + 1, &bytes[1..end])),
        [ESC, b'\\', ..] => Some(Sequence::answer(end + 2, &bytes[1..end])),
        [ESC] => None,
        _ => Some(Sequence::ignored(end)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ESCAPE_WAIT: Duration = Duration::from_millis(100);

    fn describe(decoded: Wake) -> String {
        match decoded {
            Wake::Input(Event::Key(key)) => {
                let control = if key.modifiers.contains(KeyModifiers::CONTROL) { "Ctrl-" } else { "" };
                let alt = if key.modifiers.contains(KeyModifiers::ALT) { "Alt-" } else { "" };
                match key.code {
                    KeyCode::Char(character) => format!("{control}{alt}{character}"),
                    code => format!("{control}{alt}{code:?}"),
                }
            }
            Wake::Input(Event::Paste(text)) => format!("paste {text}"),
            Wake::Input(Event::Mouse(mouse)) => format!("mouse {},{}", mouse.column, mouse.row),
            Wake::Input(event) => format!("{event:?}"),
            Wake::Answer(text) => format!("answer {text}"),
            _ => unreachable!(),
        }
    }

    /// What these reads mean when they come so many milliseconds apart, and silence follows.
    fn decode(reads: &[&[u8]], milliseconds: u64) -> Vec<String> {
        let pause = Duration::from_millis(milliseconds);
        let mut decoder = Decoder::new(ESCAPE_WAIT);
        let mut decoded = Vec::new();
        for read in reads {
            if decoder.patience().is_some_and(|patience| patience < pause) {
                decoded.extend(decoder.give_up());
            }
            decoded.extend(decoder.feed(read, pause));
        }
        decoded.extend(decoder.give_up());
        decoded.into_iter().map(describe).collect()
    }

    const SEQUENCES: [(&str, &str); 24] = [
        ("\x1b[C", "Right"),
        ("\x1bOA", "Up"),
        ("\x1bOP", "F(1)"),
        ("\x1bO5C", "Ctrl-Right"),
        ("\x1b[[A", "F(1)"),
        ("\x1b[3~", "Delete"),
        ("\x1b[Z", "BackTab"),
        ("\x1b[1;5D", "Ctrl-Left"),
        ("\x1b[1;3D", "Alt-Left"),
        ("\x1b\x1b[D", "Alt-Left"),
        ("\x1b\x7f", "Alt-Backspace"),
        ("\x1b\x08", "Alt-Backspace"),
        ("\x1b\r", "Alt-Enter"),
        ("\x1bb", "Alt-b"),
        ("\x1bł", "Alt-ł"),
        ("♞", "♞"),
        ("🙂", "🙂"),
        ("\x1b[I", "FocusGained"),
        ("\x1b[<0;12;7M", "mouse 11,6"),
        ("\x1b[200~1. e4\r\x1b:q é\x1b[201~", "paste 1. e4\r\x1b:q é"),
        ("\x1b[?62;4c", "answer [?62;4c"),
        ("\x1b_Gi=31;OK\x1b\\", "answer _Gi=31;OK"),
        ("\x1bP>|tmux 3.6\x1b\\", "answer P>|tmux 3.6"),
        ("\x1b]11;rgb:0/0/0\x07", "answer ]11;rgb:0/0/0"),
    ];

    #[test]
    fn a_sequence_means_the_same_wherever_it_is_cut() {
        for (sequence, meaning) in SEQUENCES {
            let text = format!("a{sequence}q");
            let bytes = text.as_bytes();
            for cut in 1..bytes.len() {
                assert_eq!(decode(&[&bytes[..cut], &bytes[cut..]], 30), ["a", meaning, "q"], "cut at {cut}");
            }
            let single_bytes: Vec<&[u8]> = bytes.chunks(1).collect();
            assert_eq!(decode(&single_bytes, 30), ["a", meaning, "q"]);
        }
    }

    #[test]
    fn time_tells_the_esc_key_from_a_chord_or_a_sequence() {
        assert_eq!(decode(&[b"\x1b"], 0), ["Esc"]);
        assert_eq!(decode(&[b"\x1b\x1b"], 0), ["Esc", "Esc"]);
        assert_eq!(decode(&[b"\x1b", b"q"], 60), ["Esc", "q"]);
        assert_eq!(decode(&[b"\x1b", b"\x1b[C"], 60), ["Esc", "Right"]);
        assert_eq!(decode(&[b"\x1b", b"[C"], 90), ["Right"]);
        assert_eq!(decode(&[b"\x1b", b"\x7f"], 90), ["Alt-Backspace"]);
        assert_eq!(decode(&[b"\x1b", b"["], 200), ["Esc", "["]);
        assert_eq!(decode(&[b"\x1b[", b"1;5", b"C"], 900), ["Ctrl-Right"]);
        assert_eq!(decode(&[b"\xc5", b"\x82"], 900), ["ł"]);
    }

    #[test]
    fn every_printable_character_makes_an_alt_chord() {
        for character in '!'..='~' {
            let chord = format!("\x1b{character}");
            assert_eq!(decode(&[chord.as_bytes()], 0), [format!("Alt-{character}")]);
            assert_eq!(decode(&[chord.as_bytes(), b"\r"], 200), [format!("Alt-{character}"), "Enter".into()]);
        }
    }

    #[test]
    fn broken_input_takes_no_key_with_it() {
        assert_eq!(decode(&[b"\xe9ab\xffc"], 0), ["a", "b", "c"]);
        assert_eq!(decode(&[b"\x1b[1;\x03"], 0), ["Ctrl-c"]);
        assert_eq!(decode(&[b"\x1b[1;\x1b[C"], 0), ["Right"]);
        assert_eq!(decode(&[b"\x1b_Gi=31\x03"], 0), ["Ctrl-c"]);
        assert_eq!(decode(&[b"\x1b[7$a\x1b[M \0\0b"], 0), ["a", "b"]);
        assert_eq!(decode(&[b"\x1b\x1b[<0;1;1M"], 0), ["Esc", "mouse 0,0"]);
        assert_eq!(decode(&[b"\x1b[200~e4", b"q"], 6000), ["paste e4", "q"]);
    }

    #[test]
    fn any_bytes_mean_the_same_in_one_read_and_in_many() {
        let alphabet = b"\x1b\x1b\x1b[[O_P]G>|i=?;<12M~$Aq\\\r\x07\x7f\xc3\xa9\xf0";
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let bytes: Vec<u8> = (0..12).map(|_| alphabet[random.usize(..alphabet.len())]).collect();
            let reads: Vec<&[u8]> = bytes.chunks(random.usize(1..4)).collect();
            assert_eq!(decode(&reads, 0), decode(&[&bytes], 0), "{bytes:?}");
        }
    }
}
