use std::str::FromStr;

use shakmaty::{ByRole, Role};

use crate::rules::{Position, Variant};

/// Exactly these men, with either side as White: `KRPvKR`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Material([ByRole<u8>; 2]);

impl FromStr for Material {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let count = |side: &str| {
            side.trim().chars().try_fold(ByRole::<u8>::default(), |mut men, letter| {
                let role = Role::from_char(letter)?;
                men[role] = men[role].checked_add(1)?;
                Some(men)
            })
        };
        let sides =
            text.split_once(['v', 'V', '-']).and_then(|(ours, theirs)| Some([count(ours)?, count(theirs)?]));
        sides
            .map(Self)
            .ok_or_else(|| "expected chess pieces such as KRPvKR; material search is for chess only".into())
    }
}

impl Material {
    pub(super) fn men(&self) -> usize {
        self.0.iter().flat_map(ByRole::iter).map(|&count| usize::from(count)).sum()
    }

    pub(super) fn is_in(&self, position: &Position) -> bool {
        let board = position.board();
        board.occupied().count() == self.men() && position.variant() != Variant::Dobutsu && {
            let men = board.material();
            self.0 == [men.white, men.black] || self.0 == [men.black, men.white]
        }
    }
}
