//! Saving.

use super::*;

#[test]
fn saving_in_place_keeps_every_other_byte() {
    for (encoding, name, line_end) in [
        ("utf-8", "Réti", "\n"),
        ("1252", "Réti", "\r\n"),
        ("1250", "Dvořák", "\r\n"),
        ("1251", "Таль", "\r"),
        ("utf-16be", "丁立人", "\r\n"),
    ] {
        let mark = if encoding == "utf-16be" { "\u{feff}" } else { "" };
        let encode = |text: &str| {
            let text = text.replace("\"A\"", &format!("\"{name}\"")).replace('\n', line_end);
            encode(&format!("{mark}{text}"), encoding_named(encoding).unwrap()).unwrap()
        };
        let mut viewer = Viewer::on(encode(THREE));
        viewer.keys(&format!(":game 2\n⇲c4\n:comment {name}\n:w\n"));
        let changed = viewer.pgn();
        assert!(changed.contains(&format!("2. c4 {{{name}}}")) && !viewer.is_unsaved(), "{}", viewer.said());
        assert_eq!(
            fs::read(viewer.path("games.pgn")).unwrap(),
            encode(&THREE.replace("[White \"B\"]\n1.d4 d5 *\n", &changed))
        );
    }
}

#[test]
fn text_that_the_encoding_cannot_hold_is_asked_about() {
    let original = b"[White \"R\xe9ti\"]\n1. e4 *\n\n[White \"Wei\xdf\"]\n1. d4 *\n";
    let mut viewer = Viewer::on(original);
    viewer.keys("\n:comment ход\n:w\n").says("windows-1252, cannot hold");
    viewer.hides("Convert").keys("1⌂games\n").says("only a guess").keys("1⌂copy\n");
    assert_eq!(fs::read(viewer.path("games.pgn")).unwrap(), original);
    let converted = viewer.read("copy.pgn");
    assert!(converted.contains("{ход}") && converted.ends_with("[White \"Weiß\"]\n1. d4 *\n"));
}

#[test]
fn games_are_added_and_removed_and_keep_their_edits() {
    let mut viewer = Viewer::on(THREE);
    viewer.keys("\n:remove-game\n]⇲c4\n:paste 1. f4 *\n:w\n:game 1\n⇲e6\n:w\n");
    let games = games_in(&viewer.file());
    assert_eq!(games, ["1. d4 d5 2. c4 e6 *", "1. c4 {[%unread] Ke7 Nf3} *", "1. f4 *"]);
    assert!(viewer.file().starts_with("Club night\n"));
}

#[test]
fn a_file_that_cannot_be_saved_loses_nothing() {
    let mut viewer = Viewer::on(THREE);
    viewer.keys("\n⇲f4\n");
    viewer.write("games.pgn", "1. h4 *\n");
    viewer.keys(":w\n").says("changed on disk");
    viewer.keys("\n⌂other\n");
    assert_eq!(viewer.file(), "1. h4 *\n");
    assert_eq!(games_in(&viewer.read("other.pgn")).len(), 3);
    let locked = viewer.path("locked.pgn");
    fs::write(&locked, "").unwrap();
    let mut permissions = fs::metadata(&locked).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&locked, permissions).unwrap();
    viewer.keys(":w! ⌂locked.pgn\n").says("read-only");
    viewer.keys("⎋:w ⌂games.pgn.zst\n").says("archive");
    viewer.keys("⎋:wq ⌂games.pgn\n").says("already exists");
    assert!(viewer.keys("c:w\n").runtime.app.context.leaving.is_none(), "a cancelled :wq is forgotten");
}

#[cfg(unix)]
#[test]
fn permissions_and_symlinks_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let mut viewer = Viewer::on("1. e4 *\n");
    fs::set_permissions(viewer.path("games.pgn"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("games.pgn", viewer.path("link.pgn")).unwrap();
    let link = viewer.path("link.pgn");
    assert!(viewer.keys("⇲e5\n:w ⌂link.pgn\n").file().contains("1. e4 e5"));
    assert!(link.is_symlink() && link.metadata().unwrap().permissions().mode() & 0o777 == 0o640);
}

#[test]
fn a_retried_save_writes_what_came_while_it_asked() {
    let mut viewer = Viewer::on("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n");
    viewer.write("other.pgn", "1. d4 *");
    assert!(viewer.keys("v:w ⌂other.pgn\n⏳y").read("other.pgn").contains("[%eval"));
}

#[test]
fn two_viewers_that_edit_different_games_both_save() {
    let mut first = Viewer::on(THREE);
    let mut second = first.another(Beginning::Sources);
    first.keys("\n:remove-game\n:game 3\n:comment third\n");
    second.keys(":game 2\n⇲c4\n:paste 1. f4 *\n");
    first.keys(":w\n").says("Saved");
    second.keys(":w\n").says("now has those changes and yours");
    assert_eq!(
        games_in(&second.file()),
        ["1. d4 d5 2. c4 *", "{third} 1. c4 {[%unread] Ke7 Nf3} *", "1. f4 *"]
    );
    assert_eq!(second.journals(), 0);
}

#[test]
fn two_viewers_that_edit_one_game_lose_neither_version() {
    let mut first = Viewer::on(THREE);
    let mut second = first.another(Beginning::Sources);
    second.keys("\n⇲Nc3\n");
    first.keys("\n⇲Nf3\n:w\n");
    second.keys(":w\n").says("in 1 game that you edited too");
    assert!(second.is_unsaved() && second.journals() == 1 && !second.file().contains("Nc3"));
    let games = games_in(&second.keys("2").file());
    assert_eq!([&games[0], &games[3]], ["1. e4 e5 2. Nf3 *", "1. e4 e5 2. Nc3 *"]);
    assert_eq!(second.moves(), "1. e4 e5 2. Nc3 *");
}

#[test]
fn a_large_file_that_is_touched_or_appended_to_keeps_its_games() {
    let filler = format!("[White \"Filler\"]\n\n{{{}}} 1. a3 *\n\n", "word ".repeat(200_000));
    let mut viewer = Viewer::on(format!("{THREE}\n{}", filler.repeat(9)));
    viewer.keys("\n⇲f4\n");
    let mut file = fs::File::options().append(true).open(viewer.path("games.pgn")).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    assert_eq!(viewer.keys(":game 2\n").moves(), "1. d4 d5 *");
    std::io::Write::write_all(&mut file, b"1. h4 *\n").unwrap();
    let games = games_in(&viewer.keys(":w\n").says("Saved").file());
    assert_eq!((games.len(), games[0].as_str(), games[12].as_str()), (13, "1. e4 e5 2. f4 *", "1. h4 *"));
}

#[test]
fn ctrl_c_asks_when_no_journal_can_hold_the_work() {
    let mut viewer = Viewer::on(THREE);
    viewer.keys("\n⇲f4\n");
    fs::remove_dir_all(viewer.path("state")).unwrap();
    viewer.write("state", "a file where the folder should be");
    viewer.runtime.app.update(App::interrupt);
    assert!(viewer.says("Your work would be lost").runtime.app.context.leaving.is_none());
    fs::remove_file(viewer.path("state")).unwrap();
    viewer.keys("c").runtime.app.update(App::interrupt);
    assert!(viewer.runtime.app.context.leaving.is_some());
    assert_eq!(viewer.restart().keys("\n").moves(), "1. e4 e5 2. f4 *");
}

const ORIGINAL: &str = "[White \"Ash\"]\n[Black \"Elm\"]\n\n1. e4 e5 *\n\n";
const NOTED_COPY: &str = "[White \"Ash\"]\n[Black \"Elm\"]\n\n1. e4 {Mine} e5 *\n\n";

/// The copies among `a.pgn` and `b.pgn` are marked for removal.
fn with_copies_marked(first: &str, second: &str) -> Viewer {
    let viewer = Viewer::new();
    viewer.write("a.pgn", format!("{first}1. c4 *\n"));
    viewer.write("b.pgn", second);
    let mut viewer = viewer.opening(&["a.pgn", "b.pgn"], Beginning::Sources);
    viewer.keys(":copies\n⏳\n⏳");
    viewer
}

#[test]
fn a_copy_stays_if_the_game_to_keep_has_left_the_disk() {
    let second = format!("{ORIGINAL}1. d4 *\n");
    for is_resumed in [false, true] {
        let mut viewer = with_copies_marked(ORIGINAL, &second);
        if is_resumed {
            viewer.restart().keys("\n");
        }
        viewer.write("a.pgn", "1. c4 *\n");
        viewer.keys("⌃s").says("1 game of b.pgn will stay");
        assert_eq!(viewer.read("b.pgn"), second);
    }
}

#[test]
fn a_copy_goes_only_after_its_notes_are_saved_in_the_game_that_stays() {
    let mut viewer = with_copies_marked(ORIGINAL, &format!("{NOTED_COPY}1. d4 *\n"));
    viewer
        .restart()
        .shows("2 files: 2 changed games")
        .keys("\n")
        .hides("changed games")
        .keys("⌃s")
        .says("Saved 2 files");
    assert_eq!(games_in(&viewer.read("a.pgn")), ["1. e4 {Mine} 1... e5 *", "1. c4 *"]);
    assert_eq!(games_in(&viewer.read("b.pgn")), ["1. d4 *"]);

    let mut viewer = with_copies_marked(ORIGINAL, &format!("{NOTED_COPY}1. d4 *\n"));
    viewer.keys(":game 4\n:w ⌂b.pgn\n").says("will stay");
    assert_eq!(games_in(&viewer.read("b.pgn")).len(), 2, "the first file is not saved yet");
}

#[test]
fn a_file_of_nothing_but_copies_does_not_hold_up_the_others() {
    let mut viewer = with_copies_marked(&ORIGINAL.repeat(2), NOTED_COPY);
    viewer.says("1 game will be removed").says("b.pgn holds only copies").keys("⌃s");
    assert_eq!(games_in(&viewer.read("a.pgn")), ["1. e4 {Mine} 1... e5 *", "1. c4 *"]);
}
