//! A game's tags: one at a time, or all in one form.

use std::{collections::HashMap, rc::Rc};

use crate::{
    game::{Date, ROSTER, Tags, typed_date},
    library::GameRef,
    order::OrderBy,
    pgn::{is_tag_name, parse_result},
    text::printable,
    viewer::{
        context::{Context, Done},
        dialogs::{Field, Form, Menu},
    },
};

/// These say where the game starts, which its moves depend on.
const FIXED: [&str; 4] = ["FEN", "SetUp", "Variant", "PieceLetters"];
const RESULTS: [&str; 4] = ["*", "1-0", "1/2-1/2", "0-1"];
/// The tags that every form has, each with its label.
const USUAL: [(&str, &str); 9] = [
    ("White", "White"),
    ("WhiteElo", "  rating"),
    ("Black", "Black"),
    ("BlackElo", "  rating"),
    ("Result", "Result"),
    ("Event", "Event"),
    ("Site", "Site"),
    ("Date", "Date"),
    ("Round", "Round"),
];

enum Value {
    Removed,
    Text(String),
    /// Day and month could swap.
    Either(Vec<Date>),
}

struct TagEdit {
    name: String,
    value: Value,
}

impl TagEdit {
    fn read(context: &Context, name: &str, typed: &str) -> Result<Self, String> {
        let known = USUAL.iter().map(|(own, _)| *own).find(|own| own.eq_ignore_ascii_case(name));
        let name = known.unwrap_or(name);
        if !is_tag_name(name) {
            return Err("A tag's name is one word of letters and digits".into());
        }
        if FIXED.iter().any(|fixed| fixed.eq_ignore_ascii_case(name)) {
            return Err(format!("The moves depend on {name}; :setup starts a game from another position"));
        }
        let typed = printable(typed.trim());
        let value = if typed.is_empty() {
            Value::Removed
        } else if name == "Result" {
            let result = parse_result(if typed == "=" || typed == "draw" { "1/2" } else { &typed });
            Value::Text(result.ok_or("A result is 1-0, 0-1, 1/2-1/2 or *")?.as_str().into())
        } else if typed.starts_with("????") {
            Value::Text(typed.into_owned())
        } else if name.to_lowercase().ends_with("date") && !name.to_lowercase().ends_with("update") {
            match typed_date::readings(&typed, context.workspace.today()) {
                none if none.is_empty() => {
                    return Err(format!("'{typed}' is no date; try 24/12/2026, 24 Dec 2026, 2026 or today"));
                }
                one if one.len() == 1 => Value::Text(one[0].to_tag()),
                both => Value::Either(both),
            }
        } else if known.is_some()
            && name.ends_with("Elo")
            && typed.parse::<u16>().is_err()
            && !"?-".contains(&*typed)
        {
            return Err(format!("'{typed}' is no rating; type a number such as 1850"));
        } else {
            Value::Text(typed.into_owned())
        };
        Ok(Self { name: name.into(), value })
    }

    /// Reads `NAME VALUE`.
    fn read_both(context: &Context, text: &str) -> Result<Self, String> {
        let (name, typed) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
        Self::read(context, name, typed)
    }
}

/// Makes the changes as one edit, and then asks about each date that could be read in two ways.
fn apply(context: &mut Context, game: GameRef, changes: &[TagEdit]) -> Done {
    context.workspace.change(game)?.edit(|edit| {
        edit.tags(|tags| {
            for change in changes {
                match &change.value {
                    Value::Removed => tags.remove(&change.name),
                    Value::Text(text) => tags.set(&change.name, text),
                    Value::Either(_) => {}
                }
            }
        });
    });
    for change in changes {
        let Value::Either(dates) = &change.value else { continue };
        let mut menu = Menu::new("Which date?").text("The day and the month could be either way round.");
        for &date in dates {
            let line = format!("{} {}", change.name, date.to_tag());
            menu = menu
                .item(typed_date::in_words(date), move |context| command(context, game, &line))
                .detail(date.to_tag());
        }
        context.open_dialog(menu)?;
    }
    Ok(())
}

/// Sets `NAME VALUE`, removes the tag if there is no value, or with neither opens the form.
pub(crate) fn command(context: &mut Context, game: GameRef, text: &str) -> Done {
    if text.is_empty() {
        return open_form(context, game);
    }
    let change = TagEdit::read_both(context, text)?;
    match &change.value {
        Value::Removed => context.say(format!("{} removed", change.name)),
        Value::Text(text) => context.say(format!("{}: {text}", change.name)),
        Value::Either(_) => {}
    }
    apply(context, game, &[change])
}

/// The distinct values, the commonest first.
fn commonest<'a>(values: impl Iterator<Item = &'a String>) -> Rc<[String]> {
    let mut counts = HashMap::<&String, usize>::new();
    for value in values.filter(|value| value.contains(char::is_alphanumeric)) {
        *counts.entry(value).or_default() += 1;
    }
    let mut counted: Vec<_> = counts.into_iter().collect();
    counted.order_by_key(|&(value, count)| (std::cmp::Reverse(count), value));
    counted.into_iter().map(|(value, _)| value.clone()).collect()
}

fn fields(context: &Context, tags: &Tags) -> Vec<Field> {
    let games = context.workspace.latest_summaries();
    let players = commonest(games.iter().flat_map(|game| [&game.white, &game.black]));
    let events = commonest(games.iter().map(|game| &game.event));
    let mut fields = Vec::new();
    for (name, label) in USUAL {
        let field = Field::new(name, label, tags.known(name).unwrap_or_default());
        fields.push(match name {
            "White" | "Black" => {
                Field { known: Rc::clone(&players), example: "Surname, First name", ..field }
            }
            "Event" => Field { known: Rc::clone(&events), ..field },
            "Date" => Field { example: "24/12/2026, or yesterday", ..field },
            "Result" => Field { input: tags.get(name).unwrap_or("*").into(), choices: &RESULTS, ..field },
            _ => field,
        });
    }
    let is_listed = |name: &str| {
        let mut listed = USUAL.iter().map(|(own, _)| *own).chain(FIXED).chain(ROSTER.map(|(own, _)| own));
        listed.any(|own| own.eq_ignore_ascii_case(name))
    };
    let others = tags.iter().filter(|(name, _)| !is_listed(name));
    fields.extend(others.map(|(name, value)| Field::new(name, name, value)));
    fields.push(Field { example: "TimeControl 5400+30", ..Field::new("", "Another tag", "") });
    fields
}

fn open_form(context: &mut Context, game: GameRef) -> Done {
    let fields = fields(context, &context.workspace.game(game)?.game().tags);
    let before: Vec<_> = fields.iter().map(|field| field.input.value().to_owned()).collect();
    let form = Form::new("Tags", fields, move |context, fields| {
        let mut changes = Vec::new();
        // A value that was left alone stays as the file has it, however odd.
        for (row, field) in
            fields.iter().enumerate().filter(|(row, field)| field.input.value() != before[*row])
        {
            let typed = field.input.value();
            let change = if field.name.is_empty() {
                TagEdit::read_both(context, typed)
            } else {
                TagEdit::read(context, &field.name, typed)
            };
            changes.push(change.map_err(|why| (row, why))?);
        }
        apply(context, game, &changes).map_err(|why| (0, why))
    });
    context.open_dialog(form)
}
