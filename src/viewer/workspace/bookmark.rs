//! Remembering the game and the move that a file was left at.

use super::{
    Workspace,
    finder::{self, Finder},
};
use crate::{
    game::Line,
    library::GameRef,
    store::{Bookmark, LeftOn},
};

impl Workspace {
    /// Only a game that its file holds can be returned to.
    pub(crate) fn store_bookmark(&self, game: GameRef, flipped: bool, screen: LeftOn) {
        let Ok(file) = self.file(game.file) else { return };
        let (Some(path), Some(index)) = (file.path(), file.numbering.index_of(game.game)) else { return };
        let Some(summary) = file.catalog.summary(index).or_else(|| file.summary(game.game)) else { return };
        let open = self.game(game).ok();
        let bookmark = Bookmark {
            path: path.into(),
            game: index,
            names: finder::names(&summary),
            turns: open.map(|open| open.line.turns(open.game())).unwrap_or_default(),
            ply: open.map_or(0, |open| open.line.ply()),
            flipped,
            screen,
        };
        bookmark.store(&self.folders);
    }

    /// Opens the game at the newest bookmark of the open files, with its cursor put back.
    pub(crate) fn follow_bookmark(&mut self) -> Option<(GameRef, Bookmark)> {
        let is_open = |path: &std::path::Path| self.files().iter().any(|file| file.path() == Some(path));
        let bookmark = Bookmark::find(&self.folders, is_open)?;
        let file = self.file_at(&bookmark.path)?;
        let collection = file.collection.as_deref()?;
        let there = collection.wait_for_games(bookmark.game.saturating_add(1)).summary(bookmark.game);
        let mut index = bookmark.game;
        if there.is_none_or(|summary| finder::names(&summary) != bookmark.names) {
            index = *Finder::new(collection).namesakes(bookmark.names, bookmark.game).first()?;
        }
        let game = file.refer(file.numbering.id_at(index)?);
        self.catch_up();
        let open = self.open_game(game).ok()?;
        open.line = Line::from_turns(open.game(), &bookmark.turns, bookmark.ply);
        Some((game, bookmark))
    }
}
