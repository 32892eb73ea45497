//! Comments, symbols, marks, tags, and changes to the tree.

use shakmaty::Outcome as GameResult;

use super::{App, Menu, Outcome, Prompt};
use crate::{
    game::{Brush, Edit, Mark, NAGS, Notes, ROSTER, SnapshotId},
    pgn::{is_tag_name, parse_result, replace_move, shortened, suggested_repair, take_up_unread},
    review::withdraw,
    rules::Play,
};

/// These say where the game starts, which its moves depend on.
const FIXED_TAGS: [&str; 4] = ["FEN", "SetUp", "Variant", "PieceLetters"];

impl App {
    /// Makes an edit and says so, or says why it changed nothing.
    fn edit(&mut self, done: &str, unchanged: &str, edit: impl FnOnce(&mut Edit) -> SnapshotId) -> Outcome {
        if self.study.is_refused() {
            return Err("This game is past a limit, so it cannot be edited".into());
        }
        if !self.study.edit(edit) {
            return Err(unchanged.into());
        }
        self.arrived()?;
        if done.is_empty() {
            Ok(())
        } else {
            self.said(format!("{done}; {} undoes", self.keymap.hint("undo")))
        }
    }

    fn edit_notes(&mut self, change: impl FnOnce(&mut Notes)) -> Outcome {
        let id = self.study.cursor();
        self.edit("", "", |edit| {
            edit.notes(id, change);
            id
        })
        .or_else(|why| if why.is_empty() { Ok(()) } else { Err(why) })
    }

    pub(super) fn undo(&mut self) -> Outcome {
        if self.document.removed.contains(&self.document.slot) {
            return self.remove_game();
        }
        let (cursor, style, study) = (self.study.cursor(), self.style(), &mut self.study);
        let is_unfinished = study.game.variation_start(cursor).is_some() || study.game.result().is_unknown();
        // After Resume, or in a loaded game, the last move is older than the history.
        let takes_back =
            study.line.next().is_none() && (study.seats.is_some() || (study.was_resumed && is_unfinished));
        if !study.change(|history, game| {
            history.undo(game).or_else(|| history.take_back(game, takes_back.then_some(cursor)?))
        }) {
            let is_added =
                matches!(self.document.slot, crate::store::Slot::Added(_)) && self.document.len() > 1;
            return Err(if is_added {
                "Nothing to undo in this game; :remove-game takes it out again"
            } else {
                "Nothing to undo"
            }
            .into());
        }
        let done = if study.holds(cursor) {
            "Undone".into()
        } else {
            format!("Took back {}", study.game.label(cursor, style))
        };
        self.analyst.is_held = true;
        self.arrived()?;
        self.said(format!("{done}; {} redoes", self.keymap.hint("redo")))
    }

    pub(super) fn redo(&mut self) -> Outcome {
        if !self.study.change(|history, game| history.redo(game)) {
            return Err("Nothing to redo".into());
        }
        self.arrived()?;
        self.said("Redone")
    }

    pub(super) fn edit_menu(&mut self) -> Outcome {
        let names = [
            "comment",
            "comment-before",
            "nag",
            "mark",
            "tag",
            "promote",
            "demote",
            "mainline",
            "delete",
            "cut",
            "replace",
            "null",
            "unmark",
            "setup",
        ];
        self.open_dialog(self.command_menu("Edit", &names.map(|name| (name, ""))))
    }

    /// With text, adds it to the comment; with none, opens the editor on it.
    pub(super) fn comment(&mut self, before: bool, text: &str) -> Outcome {
        let is_start = self.study.cursor() == SnapshotId::ROOT;
        let before = before && !is_start;
        let old = if before { self.study.notes().prose_before() } else { self.study.notes().prose() };
        if !text.is_empty() {
            return self.edit_notes(|notes| notes.set_prose(before, format!("{old}\n{text}").trim()));
        }
        let place = self.study.game.label(self.study.cursor(), self.style());
        let title = if is_start {
            "Introduction".into()
        } else {
            format!("Comment {} {place}", if before { "before" } else { "after" })
        };
        let (id, shown, draft) = (self.study.cursor(), old.clone(), std::cell::Cell::new(None));
        // Each key replaces the draft, so the journal has what is typed and one undo takes it all.
        self.open_editor(title, &shown, true, move |app, text| {
            let study = &mut app.study;
            let here = study.cursor();
            if draft.take() == Some(study.revision) {
                study.change(|history, game| history.undo(game));
            }
            if text.trim() != old
                && study.edit(|edit| {
                    edit.notes(id, |notes| notes.set_prose(before, text));
                    here
                })
            {
                draft.set(Some(study.revision));
            }
            Ok(())
        })
    }

    pub(super) fn nag(&mut self, symbol: &str) -> Outcome {
        if self.study.cursor() == SnapshotId::ROOT {
            return Err("A symbol belongs to a move: step to one first".into());
        }
        if symbol.is_empty() {
            let menu = NAGS.iter().fold(Menu::new("Symbol"), |menu, &(nag, symbol, meaning)| {
                menu.item(format!("{symbol:<3}{meaning}"), move |app| {
                    app.edit_notes(|notes| notes.toggle_nag(nag))
                })
                .detail(if self.study.notes().nags.contains(&nag) { "✓" } else { "" })
            });
            return self.open_dialog(menu);
        }
        let named = NAGS.iter().find(|(_, own, _)| *own == symbol).map(|&(nag, ..)| nag);
        let nag = named
            .or(symbol.trim_start_matches('$').parse().ok())
            .ok_or_else(|| format!("'{symbol}' is no symbol; :nag alone lists them"))?;
        self.edit_notes(|notes| notes.toggle_nag(nag))
    }

    pub(super) fn toggle_mark(&mut self, mark: Mark) -> Outcome {
        self.edit_notes(|notes| notes.toggle_mark(mark))
    }

    pub(super) fn mark(&mut self, text: &str) -> Outcome {
        let usage = "An arrow is e2e4, a square d5; add red, yellow or blue";
        if text.is_empty() {
            return self.open_dialog(Prompt::new("Arrow or mark", usage, |app, text| {
                if text.is_empty() { Ok(()) } else { app.mark(text) }
            }));
        }
        let (squares, color) = text.split_once(' ').unwrap_or((text, ""));
        let on_board = |square| self.study.position().squares().any(|own| own == square);
        let mark = Mark::parse(&squares.replace('-', ""))
            .filter(|mark| on_board(mark.from) && on_board(mark.to))
            .ok_or(usage)?;
        let brush =
            Brush::ALL.into_iter().find(|brush| brush.name().starts_with(color.trim())).ok_or(usage)?;
        self.toggle_mark(if color.is_empty() { mark } else { Mark { brush, ..mark } })
    }

    pub(super) fn unmark(&mut self) -> Outcome {
        self.edit_notes(|notes| notes.set_marks(&[]))
    }

    /// Sets `NAME VALUE`, removes the tag if there is no value, or with neither lists the tags.
    pub(super) fn tag(&mut self, text: &str) -> Outcome {
        if text.is_empty() {
            return self.tags_menu(0);
        }
        let (name, value) = text.split_once(' ').unwrap_or((text, ""));
        let roster = ROSTER.into_iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        let (name, mut value) = (roster.map_or(name, |(own, _)| own), value.trim());
        if !is_tag_name(name) {
            return Err("A tag's name is one word of letters and digits".into());
        }
        if FIXED_TAGS.iter().any(|fixed| fixed.eq_ignore_ascii_case(name)) {
            return Err(format!("The moves depend on {name}; :setup starts a game from another position"));
        }
        if name == "Result" && !value.is_empty() {
            value =
                parse_result(value).map(GameResult::as_str).ok_or("A result is 1-0, 0-1, 1/2-1/2 or *")?;
        }
        let here = self.study.cursor();
        self.study.edit(|edit| {
            (edit.tags(|tags| if value.is_empty() { tags.remove(name) } else { tags.set(name, value) }), here)
                .1
        });
        self.said(if value.is_empty() { format!("{name} removed") } else { format!("{name}: {value}") })
    }

    fn tags_menu(&mut self, selected: usize) -> Outcome {
        let tags = &self.study.game.tags;
        let others =
            tags.iter().map(|(name, _)| name).filter(|name| ROSTER.iter().all(|(own, _)| own != name));
        let mut menu = Menu::new("Tags");
        for (row, name) in
            ROSTER.map(|(name, _)| name).into_iter().chain(others).map(str::to_owned).enumerate()
        {
            let value = tags.known(&name).unwrap_or_default().to_owned();
            let (label, shown) = (name.clone(), shortened(&value, 40));
            let edit = move |app: &mut Self| {
                let tag = name.clone();
                let set = move |app: &mut Self, value: &str| {
                    app.tag(&format!("{tag} {value}")).and_then(|()| app.tags_menu(row))
                };
                app.open_dialog(
                    Prompt::new(name.clone(), "An empty value removes the tag", set).holding(&value),
                )
            };
            menu = menu.item(label, edit).detail(shown);
        }
        let add = |app: &mut Self, text: &str| {
            app.tag(text).and_then(|()| if text.is_empty() { Ok(()) } else { app.tags_menu(0) })
        };
        let menu = menu.item("Add a tag…", move |app| {
            app.open_dialog(Prompt::new("New tag", "Its name, a space, and its value", add))
        });
        self.open_dialog(menu.at(selected))
    }

    pub(super) fn shift_variation(&mut self, up: bool) -> Outcome {
        let (game, here) = (&self.study.game, self.study.cursor());
        let has_rivals =
            |id: &SnapshotId| game[*id].parent().is_some_and(|parent| game[parent].children().len() > 1);
        let first = if up { game.variation_start(here) } else { game.backward(here).find(has_rivals) };
        let first = first.ok_or(if up {
            "This is the main line already"
        } else {
            "There is no other line to go below"
        })?;
        self.edit(if up { "Promoted" } else { "Demoted" }, "This is the last variation already", |edit| {
            edit.shift(first, up);
            here
        })
    }

    pub(super) fn make_main_line(&mut self) -> Outcome {
        let here = self.study.cursor();
        self.edit("This is now the main line", "This is the main line already", |edit| {
            edit.branch(here, &[], crate::game::BranchAs::MainLine)
        })
    }

    pub(super) fn delete_variation(&mut self) -> Outcome {
        let game = &self.study.game;
        let first = game
            .variation_start(self.study.cursor())
            .ok_or("This is the main line; :cut removes the moves after this one")?;
        let fork = game[first].parent().unwrap_or_default();
        self.edit("Variation deleted", "", |edit| {
            edit.delete(first);
            fork
        })
    }

    pub(super) fn cut_rest(&mut self) -> Outcome {
        let here = self.study.cursor();
        self.edit("The rest is cut", "No moves follow this one", |edit| {
            let was_decided_on_board = edit.game().ending(edit.game().end()).is_some();
            edit.cut_after(here);
            if was_decided_on_board {
                edit.result_from_board();
            }
            here
        })
    }

    /// Replaces the move at the cursor or, where a broken line stops, the one that is unread.
    pub(super) fn replace(&mut self, text: &str) -> Outcome {
        let (game, here, style) = (&self.study.game, self.study.cursor(), self.style());
        let unread = self.study.notes().broken_line().filter(|_| game.unplayable.is_none());
        let from =
            unread.map(|_| here).or(game[here].parent()).ok_or("Step to the move that is wrong first")?;
        let position = game[from].position.clone();
        if text.is_empty() {
            let wrong = unread.map_or_else(
                || game.spell(here, style),
                |rest| shortened(rest.split(' ').next().unwrap_or(rest), 20),
            );
            let suggested =
                suggested_repair(game, here).map(|play| position.spell(play, style)).unwrap_or_default();
            let title = format!("Replace {} {wrong}", position.move_number().dotted());
            let offer =
                if suggested.is_empty() { String::new() } else { format!(", or just Enter for {suggested}") };
            let then = move |app: &mut Self, text: &str| {
                app.replace(
                    [text, &suggested]
                        .into_iter()
                        .find(|text| !text.is_empty())
                        .ok_or("Type the right move")?,
                )
            };
            return self.open_dialog(Prompt::new(
                title,
                format!("Type the right move{offer}. The rest of the game is kept."),
                then,
            ));
        }
        let play: Play =
            position.parse_move(text, style.language).map_err(|why| format!("{text} is {why}"))?;
        let (is_broken, mut stopped) = (unread.is_some(), None);
        self.edit("Replaced, and the rest still plays", "", |edit| {
            if !is_broken {
                withdraw(edit, here);
            }
            let old_end = edit.game().end();
            let replacement =
                if is_broken { take_up_unread(edit, here, play) } else { replace_move(edit, here, play) };
            edit.record_ending(old_end);
            stopped = replacement.stopped;
            replacement.snapshot
        })?;
        if let Some(stopped) = stopped {
            self.warn(format!("Replaced. The rest is kept, but stops at the {stopped}"));
        }
        Ok(())
    }

    pub(super) fn show_problems(&mut self) -> Outcome {
        let problems = self.study.problems.iter().map(|problem| {
            format!(
                "# Line {}, column {}\n{}\n  {}",
                problem.line,
                problem.column,
                problem.message,
                shortened(&problem.excerpt[0], 70)
            )
        });
        let text = problems.collect::<Vec<_>>().join("\n\n");
        if text.is_empty() {
            return self.said("This game was read without a problem");
        }
        self.show_text("Problems in the file", text);
        Ok(())
    }
}
