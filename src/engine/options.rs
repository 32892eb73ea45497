//! The options that an engine offers.

pub(super) struct EngineOption {
    /// In the engine's own spelling, since some engines ignore any other.
    name: String,
    is_button: bool,
    /// What a `combo` can be set to.
    choices: Vec<String>,
    /// The value that was last sent.
    value: Option<String>,
}

impl EngineOption {
    /// Reads an `option` line whose words are one space apart.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let (name, details) = line.strip_prefix("option name ")?.split_once(" type ")?;
        Some(Self {
            name: name.to_owned(),
            is_button: details.starts_with("button"),
            choices: details.split(" var ").skip(1).map(str::to_lowercase).collect(),
            value: None,
        })
    }

    /// Neither case nor the kind of white space matters.
    pub(super) fn is_named(&self, name: &str) -> bool {
        self.name.to_lowercase().split_whitespace().eq(name.to_lowercase().split_whitespace())
    }

    pub(super) fn has_choice(&self, choice: &str) -> bool {
        self.choices.iter().any(|own| own == choice)
    }

    /// The command that sets the value; none if the engine has it already.
    pub(super) fn change_to(&mut self, value: &str) -> Option<String> {
        if self.is_button {
            return Some(format!("setoption name {}", self.name));
        }
        if self.value.as_deref() == Some(value) {
            return None;
        }
        self.value = Some(value.to_owned());
        Some(format!("setoption name {} value {}", self.name, value.replace(['\n', '\r'], " ")))
    }
}
