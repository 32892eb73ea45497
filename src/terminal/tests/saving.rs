//! Saving.

use super::*;

#[test]
fn saving_in_place_keeps_every_other_byte() {
    for (encoding, name, line_end) in [
        (Encoding::Utf8, "Réti", "\n"),
        (Encoding::Windows1252, "Réti", "\r\n"),
        (Encoding::Windows1251, "Таль", "\r"),
        (Encoding::Utf16Be, "丁立人", "\r\n"),
    ] {
        let encode = |text: &str| {
            encoding.encode(&text.replace("\"A\"", &format!("\"{name}\"")).replace('\n', line_end)).unwrap()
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
    let original =
        Encoding::Windows1252.encode("[White \"Réti\"]\n1. e4 *\n\n[White \"Weiß\"]\n1. d4 *\n").unwrap();
    let mut viewer = Viewer::on(&original);
    assert!(viewer.keys("\n:comment ход\n:w\n").said().contains("Windows-1252, cannot hold"));
    assert_eq!(fs::read(viewer.path("games.pgn")).unwrap(), original);
    let converted = viewer.keys("2").file();
    assert!(converted.contains("{ход}") && converted.ends_with("[White \"Weiß\"]\n1. d4 *\n"));
}

#[test]
fn games_are_added_and_removed_and_keep_their_edits() {
    let mut viewer = Viewer::on(THREE);
    viewer.keys("\n:remove-game\n]⇲c4\n:paste 1. f4 *\n:w\n:game 1\n⇲e6\n:w\n");
    let games: Vec<_> = read_text(&viewer.file()).iter().map(|reading| movetext(&reading.game)).collect();
    assert_eq!(games, ["1. d4 d5 2. c4 e6 *", "1. c4 {[%unread] Ke7 Nf3} *", "1. f4 *"]);
    assert!(viewer.file().starts_with("Club night\n"));
}

#[test]
fn a_file_that_cannot_be_saved_loses_nothing() {
    let mut viewer = Viewer::on(THREE);
    viewer.keys("\n⇲f4\n");
    fs::write(viewer.path("games.pgn"), "1. h4 *\n").unwrap();
    assert!(viewer.keys(":w\n").said().contains("changed on disk"));
    let [other, locked, packed] =
        ["other", "locked.pgn", "games.pgn.zst"].map(|name| viewer.path(name).display().to_string());
    viewer.keys(&format!("\n{other}\n"));
    assert_eq!(
        (viewer.file().as_str(), read_text(&fs::read_to_string(other + ".pgn").unwrap()).len()),
        ("1. h4 *\n", 3)
    );
    fs::write(&locked, "").unwrap();
    let mut permissions = fs::metadata(&locked).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&locked, permissions).unwrap();
    assert!(viewer.keys(&format!(":w! {locked}\n")).said().contains("read-only"));
    assert!(viewer.keys(&format!("⎋:w {packed}\n")).said().contains("archive"));
    let own = viewer.path("games.pgn").display().to_string();
    assert!(viewer.keys(&format!("⎋:wq {own}\n")).said().contains("already exists"));
    assert!(viewer.keys("c:w\n").runtime.ending.is_none(), "a cancelled :wq is forgotten");
}

#[cfg(unix)]
#[test]
fn permissions_and_symlinks_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let mut viewer = Viewer::on("1. e4 *\n");
    fs::set_permissions(viewer.path("games.pgn"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("games.pgn", viewer.path("link.pgn")).unwrap();
    let link = viewer.path("link.pgn");
    assert!(viewer.keys(&format!("⇲e5\n:w {}\n", link.display())).file().contains("1. e4 e5"));
    assert!(link.is_symlink() && link.metadata().unwrap().permissions().mode() & 0o777 == 0o640);
}

#[test]
fn a_retried_save_writes_what_came_while_it_asked() {
    let mut viewer = Viewer::on("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n");
    let other = viewer.path("other.pgn");
    fs::write(&other, "1. d4 *").unwrap();
    viewer.keys(&format!("v:w {}\n", other.display())).settle().keys("y");
    assert!(fs::read_to_string(other).unwrap().contains("[%eval"));
}

#[test]
fn two_viewers_that_edit_different_games_both_save() {
    let mut first = Viewer::on(THREE);
    let mut second = Viewer::beside(&first.root).opening(&["games.pgn"], Beginning::Sources);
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
    let mut second = Viewer::beside(&first.root).opening(&["games.pgn"], Beginning::Sources);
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
    fs::write(viewer.path("state"), "a file where the folder should be").unwrap();
    viewer.runtime.act(App::interrupt);
    assert!(viewer.says("Your work would be lost").runtime.ending.is_none());
    fs::remove_file(viewer.path("state")).unwrap();
    viewer.keys("c").runtime.act(App::interrupt);
    assert!(viewer.runtime.ending.is_some());
    assert_eq!(viewer.restart().keys("\n").moves(), "1. e4 e5 2. f4 *");
}
