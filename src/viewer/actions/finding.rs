//! Finding games by an idea: the board's pawns or material, or a named theme.

use crate::{
    library::{Filter, THEMES, material_term, structure_term},
    rules::Position,
    viewer::{
        command::Command,
        context::{Context, Done},
        dialogs::{Menu, Prompt},
    },
};

/// One search by idea takes the place of the last, while the players and the years stay.
const IDEAS: [&str; 8] =
    ["structure:", "material:", "theme:", "fen:", "moves:", "pieces:", "played:", "opening:"];

/// The words of a typed filter, with their quotes.
pub(crate) fn terms(typed: &str) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let is_gap = move |c| {
        is_quoted ^= c == '"';
        c == ' ' && !is_quoted
    };
    typed.split(is_gap).filter(|term| !term.is_empty())
}

fn list_with(context: &mut Context, term: &str) -> Done {
    let typed = context.listing.filter_text();
    let mut kept: Vec<_> =
        terms(typed).filter(|own| !IDEAS.iter().any(|idea| own.starts_with(idea))).collect();
    kept.push(term);
    let filter = kept.join(" ");
    context.listing.pick(None);
    context.listing.typed = filter.into();
    context.show_list()
}

/// A typed filter, for one player in place of whoever it named.
pub(super) fn for_player(typed: &str, name: &str) -> String {
    let names_nobody = |term: &&str| {
        term.split_once(':')
            .is_some_and(|(filter, _)| !matches!(filter, "player" | "white" | "black" | "fen" | "moves"))
    };
    let player = format!("player:\"{}\"", name.replace('"', ""));
    let kept = terms(typed).filter(names_nobody);
    [player.as_str()].into_iter().chain(kept).collect::<Vec<_>>().join(" ")
}

/// A typed filter with a word added, or taken out if it had it.
pub(crate) fn with_word_toggled(typed: &str, word: &str) -> String {
    let mut kept: Vec<_> = terms(typed).filter(|own| *own != word).collect();
    if kept.len() == terms(typed).count() {
        kept.push(word);
    }
    kept.join(" ")
}

fn themes(context: &mut Context) -> Done {
    let mut menu = Menu::new("Games on a theme");
    for theme in THEMES {
        menu = menu.item(theme.title, move |context| list_with(context, &format!("theme:{}", theme.name)));
    }
    context.open_dialog(menu)
}

/// `position` is the board's, if there is one.
pub(crate) fn menu(context: &mut Context, position: Option<&Position>) -> Done {
    let mut menu = Menu::new("Find games");
    if let Some(position) = position {
        menu = menu.item("With this position", |context| context.then_run(Command::GamesHere));
        menu = menu.detail(context.key_for(Command::GamesHere));
        for (label, term) in
            [("With these pawns", structure_term(position)), ("With this material", material_term(position))]
        {
            if let Some(term) = term {
                menu = menu.item(label, move |context| list_with(context, &term));
            }
        }
    }
    menu = menu.item("On a theme…", themes);
    for (label, name, hint) in [
        ("In an opening…", "opening", "Words of its name: najdorf, queen's gambit"),
        ("With pieces on squares…", "pieces", "Pd4, no Pc, R7, q: capitals are White's"),
        ("With a material balance…", "material", "KRP*vKRP*: a star is any number"),
        ("With moves in a row…", "played", "Bxh7+ Kxh7 * h4: a star is any move"),
    ] {
        menu = menu.item(label, move |context| {
            context.open_dialog(Prompt::new(label.trim_end_matches('…'), hint, move |context, value| {
                let term = format!("{name}:\"{}\"", value.replace('"', ""));
                Filter::parse(&term)?;
                list_with(context, &term)
            }))
        });
    }
    context.open_dialog(menu)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quoted_value_stays_one_term() {
        let found: Vec<_> = terms(r#"tal  pieces:"Pd4, no Pc" year:1960"#).collect();
        assert_eq!(found, ["tal", r#"pieces:"Pd4, no Pc""#, "year:1960"]);
    }
}
