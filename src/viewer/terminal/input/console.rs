//! Input from a Windows console, made to look like a terminal's.
//!
//! The console reports the release of every key, calls AltGr Ctrl+Alt, and types a paste key by key.

use std::{io, time::Duration};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

/// Nobody types two keys this close together.
const LONGEST_GAP_IN_A_BURST: Duration = Duration::from_millis(5);
/// A long paste comes in parts.
const LONGEST_GAP_IN_A_PASTE: Duration = Duration::from_millis(100);
/// Two keys can be struck at once by accident.
const SHORTEST_PASTE: usize = 3;
/// The console reports no press for these, but a release when the next key has yet to complete them.
const DEAD_KEYS: &str = "´¨¸˘ˇ˙˚˛˝°¯΄";

#[cfg(not(unix))]
type Wakes = std::sync::mpsc::Sender<crate::viewer::terminal::runtime::Wake>;

/// Ctrl-C arrives as a key, and closing the window ends the process with its journal on disk.
#[cfg(not(unix))]
pub(crate) fn watch_signals(_: Wakes) -> io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
pub(crate) fn watch_terminal(wakes: Wakes) -> io::Result<()> {
    use crossterm::event::{poll, read};

    use crate::viewer::terminal::runtime::Wake;

    let next_event = |patience: Option<Duration>| match patience {
        Some(patience) if !poll(patience)? => Ok(None),
        _ => read().map(Some),
    };
    std::thread::spawn(move || {
        let mut keyboard = Keyboard::default();
        while let Ok(events) = keyboard.read_burst(next_event) {
            for event in events {
                if wakes.send(Wake::Input(event)).is_err() {
                    return;
                }
            }
        }
        let _ = wakes.send(Wake::Interrupt);
    });
    Ok(())
}

#[derive(Default)]
struct Keyboard {
    held: Vec<KeyCode>,
}

impl Keyboard {
    /// Waits for an event, and takes with it all the text that follows faster than anyone types.
    /// `next_event` waits for ever if it is given no time, and gives none when its time is up.
    fn read_burst(
        &mut self,
        mut next_event: impl FnMut(Option<Duration>) -> io::Result<Option<Event>>,
    ) -> io::Result<Vec<Event>> {
        let mut burst = Burst::default();
        while let Some(event) = next_event(burst.patience())? {
            let Some(event) = self.translate(event) else { continue };
            let Some(character) = typed_character(&event) else {
                let mut events = burst.into_events();
                events.push(event);
                return Ok(events);
            };
            burst.add(event, character);
        }
        Ok(burst.into_events())
    }

    /// The event as a terminal would send it, if it would.
    fn translate(&mut self, event: Event) -> Option<Event> {
        match event {
            Event::Key(key) if key.kind == KeyEventKind::Release => self.release(key.code).map(Event::Key),
            Event::Key(key) => {
                if !self.held.contains(&key.code) {
                    self.held.push(key.code);
                }
                Some(Event::Key(without_alt_gr(key)))
            }
            Event::FocusLost => {
                self.held.clear();
                Some(event)
            }
            _ => Some(event),
        }
    }

    /// A character that the layout lacks, pasted or typed by its Alt code, comes as a release alone.
    fn release(&mut self, code: KeyCode) -> Option<KeyEvent> {
        if !self.held.is_empty() {
            // A key is released under another name if Shift or AltGr went up before it.
            let index = self.held.iter().position(|&held| held == code).unwrap_or(0);
            self.held.remove(index);
            return None;
        }
        match code {
            KeyCode::Char(character) if !character.is_ascii() && !DEAD_KEYS.contains(character) => {
                Some(code.into())
            }
            _ => None,
        }
    }
}

/// AltGr makes signs and accented letters, so Ctrl+Alt with a plain letter is a real chord.
fn without_alt_gr(mut key: KeyEvent) -> KeyEvent {
    let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
    if let KeyCode::Char(character) = key.code
        && key.modifiers.contains(alt_gr)
        && !character.is_ascii_alphabetic()
    {
        key.modifiers.remove(alt_gr);
    }
    key
}

/// The character of pasted text that this event could stand for.
fn typed_character(event: &Event) -> Option<char> {
    let Event::Key(key) = event else { return None };
    let modifiers = key.modifiers.difference(KeyModifiers::SHIFT);
    match (key.code, modifiers) {
        (KeyCode::Char(character), KeyModifiers::NONE) => Some(character),
        (KeyCode::Tab, KeyModifiers::NONE) => Some('\t'),
        (KeyCode::Enter, KeyModifiers::NONE) => Some('\r'),
        (KeyCode::Enter | KeyCode::Char('j'), KeyModifiers::CONTROL) => Some('\n'),
        _ => None,
    }
}

/// Keys that came close together, and the text that they spell.
#[derive(Default)]
struct Burst {
    keys: Vec<Event>,
    text: String,
    /// A key that is held down repeats fast too, but is no paste.
    has_different_keys: bool,
}

impl Burst {
    fn add(&mut self, key: Event, character: char) {
        self.has_different_keys |= !self.text.is_empty() && !self.text.ends_with(character);
        self.keys.push(key);
        self.text.push(character);
    }

    fn is_paste(&self) -> bool {
        self.has_different_keys && self.keys.len() >= SHORTEST_PASTE
    }

    fn patience(&self) -> Option<Duration> {
        if self.keys.is_empty() {
            None
        } else if self.is_paste() {
            Some(LONGEST_GAP_IN_A_PASTE)
        } else {
            Some(LONGEST_GAP_IN_A_BURST)
        }
    }

    fn into_events(self) -> Vec<Event> {
        if self.is_paste() { vec![Event::Paste(self.text)] } else { self.keys }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;

    const ALT_GR: KeyModifiers = KeyModifiers::CONTROL.union(KeyModifiers::ALT);

    /// A console's events, each with the pause before it.
    #[derive(Default)]
    struct Script(VecDeque<(Duration, Event)>);

    impl Script {
        fn event(mut self, milliseconds: u64, key: KeyEvent) -> Self {
            self.0.push_back((Duration::from_millis(milliseconds), Event::Key(key)));
            self
        }

        fn release(self, milliseconds: u64, code: KeyCode) -> Self {
            self.event(milliseconds, KeyEvent::new_with_kind(code, KeyModifiers::NONE, KeyEventKind::Release))
        }

        fn strike(self, milliseconds: u64, code: KeyCode, modifiers: KeyModifiers) -> Self {
            self.event(milliseconds, KeyEvent::new(code, modifiers)).release(0, code)
        }

        fn text(mut self, milliseconds: u64, text: &str) -> Self {
            for character in text.chars() {
                self = match character {
                    '\r' => self.strike(milliseconds, KeyCode::Enter, KeyModifiers::NONE),
                    '\n' => self.strike(milliseconds, KeyCode::Enter, KeyModifiers::CONTROL),
                    '[' | ']' | '@' | 'ł' => self.strike(milliseconds, KeyCode::Char(character), ALT_GR),
                    '½' => self.release(milliseconds, KeyCode::Char(character)),
                    _ => self.strike(milliseconds, KeyCode::Char(character), KeyModifiers::NONE),
                };
            }
            self
        }

        fn heard(mut self) -> Vec<Event> {
            let mut keyboard = Keyboard::default();
            let mut next_event = |patience: Option<Duration>| match (self.0.front(), patience) {
                (None, None) => Err(io::ErrorKind::UnexpectedEof.into()),
                (Some((pause, _)), Some(patience)) if *pause > patience => Ok(None),
                _ => Ok(self.0.pop_front().map(|(_, event)| event)),
            };
            std::iter::from_fn(|| keyboard.read_burst(&mut next_event).ok()).flatten().collect()
        }
    }

    fn keys(text: &str) -> Vec<Event> {
        text.chars().map(|character| Event::Key(KeyCode::Char(character).into())).collect()
    }

    #[test]
    fn a_paste_is_one_event_even_if_it_comes_in_parts() {
        let script = Script::default().text(0, "[White \"Michał\"]\r\n1. e4").text(60, " ").text(0, "½-½\r");
        let pasted = Event::Paste("[White \"Michał\"]\r\n1. e4 ½-½\r".into());
        assert_eq!(script.text(500, "q").heard(), [vec![pasted], keys("q")].concat());
    }

    #[test]
    fn fast_typing_and_a_held_key_stay_keys() {
        assert_eq!(Script::default().text(20, "Nf3").heard(), keys("Nf3"));
        assert_eq!(Script::default().text(0, "e4").heard(), keys("e4"));
        assert_eq!(Script::default().text(0, "jjjjjj").heard(), keys("jjjjjj"));
    }

    #[test]
    fn alt_gr_types_its_character_and_chords_stay_chords() {
        assert_eq!(Script::default().text(100, "@ł[").heard(), keys("@ł["));
        for modifiers in [KeyModifiers::CONTROL, KeyModifiers::ALT, ALT_GR] {
            let heard = Script::default().strike(0, KeyCode::Char('s'), modifiers).heard();
            assert_eq!(heard, [Event::Key(KeyEvent::new(KeyCode::Char('s'), modifiers))]);
        }
    }

    #[test]
    fn a_release_types_nothing_unless_it_ends_an_alt_code() {
        let script = Script::default()
            .release(0, KeyCode::Enter)
            .event(100, KeyCode::Char('Ж').into())
            .release(100, KeyCode::Char('ж'))
            .release(100, KeyCode::Char('´'))
            .release(100, KeyCode::Char('±'));
        assert_eq!(script.heard(), keys("Ж±"));
    }
}
