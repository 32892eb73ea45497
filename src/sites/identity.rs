//! The address that a game has on its site.

use super::wanted::{game_id, host_and_path};
use crate::game::Tags;

/// The tags that may hold a game's own address. A chapter's comes first, since a chapter keeps the
/// address of the game that it was made from.
const ADDRESS_TAGS: [&str; 4] = ["ChapterURL", "GameURL", "Link", "Site"];

/// What the site calls the game at an address. The rest of an address changes with titles and redesigns.
fn id_in(address: &str) -> Option<String> {
    let path = host_and_path(address).1;
    match *path {
        ["study", _, chapter] | ["broadcast", _, _, _, chapter] => Some(chapter.to_owned()),
        [.., number] if path.contains(&"game") && number.bytes().all(|byte| byte.is_ascii_digit()) => {
            let pace = if path.contains(&"daily") { "daily" } else { "live" };
            Some(format!("{pace} {number}"))
        }
        [link] | [link, "white" | "black"] => game_id(link).map(str::to_owned),
        _ => None,
    }
}

/// The game's id on its site, or else the whole address of a site that plyback does not know.
pub(crate) fn address_of(tags: &Tags) -> Option<String> {
    let values = ADDRESS_TAGS.iter().filter_map(|name| tags.get(name));
    let mut addresses = values.filter(|value| value.contains("://") || value.starts_with("lichess.org/"));
    let first = addresses.next()?;
    Some(id_in(first).or_else(|| addresses.find_map(id_in)).unwrap_or_else(|| first.into()))
}
