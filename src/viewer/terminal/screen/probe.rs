//! Finds out what the terminal can show.
//!
//! Variables are inherited through tmux, screen, ssh and terminals that start other terminals, so they
//! may describe one that is not there. They make the first guess, and the terminal's answers overrule it.
//! No picture is ever sent on a variable's word alone.

use ratatui::layout::Size;

use super::tmux;
use crate::{picture::Protocol, store::Blocks, viewer::canvas::ColorDepth};

const ASK_NAME: &str = "\x1b[>q";
const ASK_MODEL: &str = "\x1b[>c";
const ASK_KITTY: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
const KITTY_AGREES: &str = "_Gi=31;OK";
const ASK_CELL_SIZE: &str = "\x1b[16t";
const ASK_SIXEL_COLORS: &str = "\x1b[?1;1;0S";
/// Every terminal answers this, so it comes last.
const ASK_FEATURES: &str = "\x1b[c";
const SIXEL_FEATURE: u32 = 4;

/// The first versions that draw sextants themselves, as each program numbers them.
const VTE_WITH_SEXTANTS: u32 = 6000;
const ALACRITTY_WITH_SEXTANTS: u32 = 2300;

/// How the names start, in lower case, of terminals that draw sextants themselves.
const DRAW_SEXTANTS: [&str; 6] = ["kitty", "foot", "wezterm", "ghostty", "contour", "vte"];
const SHOW_ITERM2_IMAGES: [&str; 3] = ["iterm", "wezterm", "mintty"];
const MULTIPLEXERS: [&str; 3] = ["tmux", "screen", "zellij"];

/// The colours for output that cannot wait for an answer.
pub(crate) fn color_depth() -> ColorDepth {
    Probe::from_environment().depth()
}

/// A Windows console prints escape sequences as text until it is told otherwise, and an old one always.
#[cfg(windows)]
fn enable_escape_sequences() -> bool {
    crossterm::ansi_support::supports_ansi()
}

#[cfg(not(windows))]
fn enable_escape_sequences() -> bool {
    true
}

fn is_among(name: &str, names: &[&str]) -> bool {
    let name = name.to_ascii_lowercase();
    names.iter().any(|known| name.starts_with(known))
}

fn numbers_in(text: &str) -> Vec<u32> {
    text.split(|character: char| !character.is_ascii_digit())
        .filter_map(|digits| digits.parse().ok())
        .collect()
}

/// What the variables suggest.
#[derive(Default)]
struct Guess {
    depth: ColorDepth,
    blocks: Blocks,
    is_in_multiplexer: bool,
    /// Whether the `tmux` command can reach the tmux that the viewer runs in.
    can_ask_tmux: bool,
    /// Some terminals print the questions that they do not know.
    takes_questions: bool,
    has_iterm2_images: bool,
    is_alacritty: bool,
}

impl Guess {
    /// `variable` gives an empty text for one that is not set.
    fn new(variable: impl Fn(&str) -> String) -> Self {
        let is_set = |name| !variable(name).is_empty();
        let term = variable("TERM");
        let program = variable("TERM_PROGRAM");
        let is_in_tmux = is_set("TMUX") || term.starts_with("tmux");
        let is_in_screen = is_set("STY") || (term.starts_with("screen") && !is_in_tmux);
        let is_in_multiplexer = is_in_tmux || is_in_screen || is_set("ZELLIJ");
        let is_apple_terminal = program == "Apple_Terminal" && !is_in_multiplexer;
        let is_linux_console = term == "linux";

        let claims_true_color = matches!(variable("COLORTERM").as_str(), "truecolor" | "24bit")
            || term.ends_with("-direct")
            || cfg!(windows);
        let depth = if is_set("NO_COLOR") || is_among(&term, &["dumb", "vt1", "vt2"]) {
            ColorDepth::None
        } else if claims_true_color && !is_in_screen {
            ColorDepth::True
        } else {
            ColorDepth::Ansi256
        };

        let is_new_vte =
            variable("VTE_VERSION").parse().is_ok_and(|version: u32| version >= VTE_WITH_SEXTANTS);
        let draws_sextants = is_among(term.trim_start_matches("xterm-"), &DRAW_SEXTANTS)
            || is_among(&program, &DRAW_SEXTANTS)
            || (is_new_vte && program.is_empty() && !is_set("XTERM_VERSION"));
        // The fonts of Windows' old console have no quadrants.
        let is_old_windows_console = cfg!(windows) && !is_set("WT_SESSION") && program.is_empty();
        let blocks = if is_linux_console || is_old_windows_console {
            Blocks::Halves
        } else if draws_sextants && !is_in_multiplexer {
            Blocks::Sextants
        } else {
            Blocks::Quadrants
        };

        Self {
            depth,
            blocks,
            is_in_multiplexer,
            can_ask_tmux: is_set("TMUX"),
            takes_questions: cfg!(unix)
                && depth != ColorDepth::None
                && !is_apple_terminal
                && !is_linux_console,
            has_iterm2_images: is_among(&program, &SHOW_ITERM2_IMAGES) || variable("LC_TERMINAL") == "iTerm2",
            is_alacritty: term.starts_with("alacritty") || is_set("ALACRITTY_WINDOW_ID"),
        }
    }
}

/// The guess, and all that the terminal has said since.
#[derive(Default)]
pub(super) struct Probe {
    guess: Guess,
    name: Option<String>,
    /// The terminal's class, and then the numbers of its features.
    features: Vec<u32>,
    has_kitty_images: bool,
    sixel_colors: Option<u32>,
    pub(super) cell_pixels: Option<Size>,
    /// Whether the model and version that it reported draw sextants.
    model_draws_sextants: Option<bool>,
    tmux: Option<tmux::Report>,
}

impl Probe {
    pub(super) fn from_environment() -> Self {
        let mut guess = Guess::new(|name| std::env::var(name).unwrap_or_default());
        if !enable_escape_sequences() {
            guess.depth = ColorDepth::None;
        }
        Self { guess, ..Self::default() }
    }

    pub(super) fn questions(&self) -> String {
        if !self.guess.takes_questions {
            return String::new();
        }
        // A multiplexer would take kitty's question for a window's title.
        let ask_kitty = if self.guess.is_in_multiplexer { "" } else { ASK_KITTY };
        [ASK_NAME, ASK_MODEL, ask_kitty, ASK_CELL_SIZE, ASK_SIXEL_COLORS, ASK_FEATURES].concat()
    }

    pub(super) fn hear(&mut self, answer: &str) {
        if let Some(name) = answer.strip_prefix("P>|") {
            self.name = Some(name.to_owned());
        } else if let Some(report) = tmux::Report::parse(answer) {
            self.tmux = Some(report);
        } else if answer == KITTY_AGREES {
            self.has_kitty_images = true;
        } else {
            self.hear_numbers(answer);
        }
    }

    fn hear_numbers(&mut self, answer: &str) {
        let numbers = numbers_in(answer);
        let punctuation: String = answer.chars().filter(|c| !c.is_ascii_digit() && *c != ';').collect();
        match (punctuation.as_str(), &numbers[..]) {
            ("[t", &[6, height, width]) => {
                let pixels = |count| u16::try_from(count).unwrap_or(0);
                self.cell_pixels = Some(Size::new(pixels(width), pixels(height)));
            }
            ("[?S", &[1, 0, colors]) => self.sixel_colors = Some(colors),
            ("[?c", _) => self.features = numbers,
            ("[>c", &[model, version, ..]) => {
                let is_new_vte = matches!(model, 61 | 65) && version >= VTE_WITH_SEXTANTS;
                let is_new_alacritty =
                    self.guess.is_alacritty && model == 0 && version >= ALACRITTY_WITH_SEXTANTS;
                self.model_draws_sextants = Some(is_new_vte || is_new_alacritty);
            }
            _ => {}
        }
    }

    fn is_in_multiplexer(&self) -> bool {
        match &self.name {
            Some(name) => is_among(name, &MULTIPLEXERS),
            None => self.guess.is_in_multiplexer,
        }
    }

    /// Whether tmux itself has answered, and the `tmux` command reaches it. Over ssh it does not.
    pub(super) fn is_in_own_tmux(&self) -> bool {
        self.guess.can_ask_tmux && self.name.as_ref().is_some_and(|name| is_among(name, &["tmux"]))
    }

    pub(super) fn depth(&self) -> ColorDepth {
        match &self.tmux {
            Some(tmux) if tmux.has_true_color => ColorDepth::True,
            // tmux would round true colours, and do it worse than the palettes chosen for 256.
            Some(_) => ColorDepth::Ansi256,
            None => self.guess.depth,
        }
    }

    pub(super) fn blocks(&self) -> Blocks {
        let draws_sextants = if let Some(tmux) = &self.tmux {
            is_among(&tmux.terminal_name, &DRAW_SEXTANTS)
        } else if self.is_in_multiplexer() {
            false
        } else if let Some(name) = &self.name {
            is_among(name, &DRAW_SEXTANTS) || self.model_draws_sextants == Some(true)
        } else if let Some(draws_sextants) = self.model_draws_sextants {
            draws_sextants
        } else {
            return self.guess.blocks;
        };
        if draws_sextants { Blocks::Sextants } else { Blocks::Quadrants }
    }

    pub(super) fn protocol(&self) -> Option<Protocol> {
        let (&class, features) = self.features.split_first().unwrap_or((&0, &[]));
        let has_sixel = features.contains(&SIXEL_FEATURE);
        if self.is_in_multiplexer() {
            // A tmux that was built with sixel claims it whatever the terminal around it can do.
            let tmux = self.tmux.as_ref()?;
            let passes_it_on = tmux.has_sixel && !is_among(&tmux.terminal_name, &MULTIPLEXERS);
            return (has_sixel && passes_it_on).then_some(Protocol::SixelInTmux);
        }
        let has_iterm2_images = match &self.name {
            Some(name) => is_among(name, &SHOW_ITERM2_IMAGES),
            // Multiplexers too old to give their name call themselves a VT100, which is class 1.
            None => self.guess.has_iterm2_images && class > 1 && self.model_draws_sextants != Some(true),
        };
        if has_iterm2_images {
            Some(Protocol::Iterm2)
        } else if self.has_kitty_images {
            Some(Protocol::Kitty)
        } else if has_sixel {
            Some(Protocol::Sixel { colors: self.sixel_colors.unwrap_or(256).clamp(16, 256) as u16 })
        } else {
            None
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    const TMUX: [&str; 3] = ["P>|tmux 3.6a", "[>84;0;0c", "[?1;2;4c"];

    /// `variables` is `NAME=value NAME=value`.
    fn probe(variables: &str, answers: &[&str]) -> Probe {
        let variable = |name: &str| {
            let mut pairs = variables.split(' ').filter_map(|pair| pair.split_once('='));
            pairs.find(|&(own, _)| own == name).map(|(_, value)| value.to_owned()).unwrap_or_default()
        };
        let mut probe = Probe { guess: Guess::new(variable), ..Probe::default() };
        for answer in answers {
            probe.hear(answer);
        }
        probe
    }

    #[test]
    fn no_inherited_variable_brings_pictures_or_sextants_into_a_multiplexer() {
        let inherited = [
            "LC_TERMINAL=iTerm2",
            "TERM_PROGRAM=iTerm.app",
            "TERM_PROGRAM=WezTerm",
            "TERM_PROGRAM=mintty",
            "TERM_PROGRAM=ghostty",
            "TERM=xterm-kitty",
            "VTE_VERSION=7600",
        ];
        let multiplexers: [(&str, &[&str]); 7] = [
            ("TMUX=socket", &[]),
            ("TMUX=socket", &TMUX),
            ("SSH_TTY=reached-from-tmux", &TMUX),
            ("SSH_TTY=reached-from-screen", &["[>83;40900;0c", "[?1;2c"]),
            ("STY=name", &["[>83;40900;0c", "[?1;2c"]),
            ("TERM=screen-256color", &["[?1;2c"]),
            ("ZELLIJ=0", &["P>|Zellij(4100)", "[?62;4c"]),
        ];
        for variable in inherited {
            for (sign, answers) in multiplexers {
                let probe = probe(&format!("{sign} {variable} TERM=xterm-256color"), answers);
                assert_eq!(probe.protocol(), None, "{sign} {variable}");
                assert_eq!(probe.blocks(), Blocks::Quadrants, "{sign} {variable}");
            }
        }
    }

    #[test]
    fn pictures_follow_the_answers() {
        let protocol = |variables, answers| probe(variables, answers).protocol();
        assert_eq!(protocol("LC_TERMINAL=iTerm2", &[]), None);
        assert_eq!(protocol("LC_TERMINAL=iTerm2", &["[?62;4c"]), Some(Protocol::Iterm2));
        assert_eq!(protocol("LC_TERMINAL=iTerm2", &["P>|XTerm(379)", "[?64;1;2c"]), None);
        assert_eq!(protocol("", &["P>|WezTerm 20240203", KITTY_AGREES, "[?65;4c"]), Some(Protocol::Iterm2));
        assert_eq!(protocol("", &["P>|kitty(0.26.5)", KITTY_AGREES, "[?62;c"]), Some(Protocol::Kitty));
        assert_eq!(protocol("", &["[?1;0;16S", "[?63;1;4c"]), Some(Protocol::Sixel { colors: 16 }));
        assert_eq!(protocol("", &["[>1;4;0c", "[?62c"]), None);
    }

    #[test]
    fn tmux_gets_only_the_pictures_that_it_can_pass_on() {
        let protocol = |report| probe("TMUX=socket", &[&TMUX[..], &[report]].concat()).protocol();
        assert_eq!(protocol("tmux|RGB,sixel|XTerm(379)\n"), Some(Protocol::SixelInTmux));
        assert_eq!(protocol("tmux|RGB|XTerm(379)\n"), None);
        assert_eq!(protocol("tmux|RGB|kitty(0.30.1)\n"), None);
        assert_eq!(protocol("tmux|sixel|tmux 3.6a\n"), None);
        let without_sixel = ["P>|tmux 3.3a", "[?1;2c", "tmux|sixel|XTerm(379)"];
        assert_eq!(probe("TMUX=socket", &without_sixel).protocol(), None);
    }

    #[test]
    fn sextants_go_only_to_terminals_that_draw_them() {
        let blocks = |variables, answers| probe(variables, answers).blocks();
        assert_eq!(blocks("TERM=xterm-256color", &[]), Blocks::Quadrants);
        assert_eq!(blocks("TERM=linux", &[]), Blocks::Halves);
        assert_eq!(blocks("TERM=foot", &[]), Blocks::Sextants);
        assert_eq!(blocks("VTE_VERSION=7006", &[]), Blocks::Sextants);
        assert_eq!(blocks("VTE_VERSION=5402", &[]), Blocks::Quadrants);
        assert_eq!(blocks("VTE_VERSION=7006", &["P>|XTerm(379)", "[>41;379;0c"]), Blocks::Quadrants);
        assert_eq!(blocks("", &["[>65;7006;1c"]), Blocks::Sextants);
        assert_eq!(blocks("TERM=alacritty", &["[>0;1700;1c"]), Blocks::Quadrants);
        assert_eq!(blocks("TERM=alacritty", &["[>0;2400;1c"]), Blocks::Sextants);
        assert_eq!(blocks("TMUX=socket", &["P>|tmux 3.4", "tmux|RGB|VTE(7600)"]), Blocks::Sextants);
    }

    #[test]
    fn a_multiplexer_gets_no_more_colours_than_it_passes_on() {
        let depth = |variables, answers| probe(variables, answers).depth();
        assert_eq!(depth("COLORTERM=truecolor", &[]), ColorDepth::True);
        assert_eq!(depth("COLORTERM=truecolor STY=name", &[]), ColorDepth::Ansi256);
        assert_eq!(depth("COLORTERM=truecolor TMUX=socket", &["tmux|focus|"]), ColorDepth::Ansi256);
        assert_eq!(depth("TMUX=socket", &["tmux|focus,RGB|"]), ColorDepth::True);
    }
}
