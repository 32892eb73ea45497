//! Saving, the journal and Resume.

use super::*;

const THREE: &str =
    "Club night\n\n[White \"A\"]\n1.e4 e5 *\n\n[White \"B\"]\n1.d4 d5 *\n\n[White \"C\"]\n1.c4 Ke7 Nf3 *\n";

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
        let changed = to_pgn(&viewer.runtime.app.study.game);
        assert!(
            changed.contains(&format!("2. c4 {{{name}}}")) && !viewer.runtime.app.has_unsaved_work(),
            "{}",
            viewer.said()
        );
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
    let games: Vec<_> =
        crate::pgn::read_text(&viewer.file()).iter().map(|reading| movetext(&reading.game)).collect();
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
        (viewer.file().as_str(), crate::pgn::read_text(&fs::read_to_string(other + ".pgn").unwrap()).len()),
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
    assert!(!viewer.keys("c:w\n").runtime.has_quit, "a cancelled :wq is forgotten");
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
fn resume_restores_the_games_the_cursor_and_a_draft() {
    let mut viewer = Viewer::on(THREE);
    viewer.keys("\n:comment first\n:remove-game\n]→Nf6\nc4\n←;half typed");
    assert!(viewer.restart().screen(80, 24).contains("Resume"));
    assert_eq!(
        (viewer.keys("\n").here().as_str(), viewer.moves().as_str()),
        ("1... Nf6", "1. d4 d5 (1... Nf6 {half typed} 2. c4) *")
    );
    viewer.restart().keys("\n[:remove-game\n:w\n");
    assert!(
        viewer.file().contains("{first}")
            && viewer.file().contains("half typed")
            && viewer.file().contains("Ke7")
    );
    assert_eq!(fs::read_dir(viewer.path("state/journals")).unwrap().count(), 0);
}

#[test]
fn resume_works_without_the_source_and_declining_deletes_nothing() {
    let mut viewer = Viewer::on(THREE);
    viewer.keys(":game 2\n⇲c4\ne6\n");
    fs::remove_file(viewer.path("games.pgn")).unwrap();
    viewer.restart().keys("2").restart().keys("3⎋").restart().keys("\n");
    assert!(viewer.said().contains("changed or gone"));
    assert_eq!(viewer.keys("u").moves(), "1. d4 d5 2. c4 *");
    assert_eq!(viewer.keys("↷").moves(), "1. d4 d5 2. c4 e6 *");
}

#[test]
fn delete_on_an_empty_list_removes_nothing() {
    assert!(
        !Viewer::on(THREE)
            .keys("zzz")
            .settle()
            .click(Target::Key(KeyCode::Delete))
            .runtime
            .app
            .has_unsaved_work()
    );
}
