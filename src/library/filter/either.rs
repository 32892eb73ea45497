//! Alternatives: the two sides of `either-side`, and the forms of a theme.

use std::{io, sync::Arc};

use super::{Hit, Test};
use crate::library::{Block, Needs};

/// A game passes if it passes all the tests of one of the ways.
pub(super) struct AnyOf(pub(super) Vec<Vec<Arc<dyn Test>>>);

impl Test for AnyOf {
    fn needs(&self) -> Needs {
        self.0.iter().flatten().fold(Needs::default(), |needs, test| needs.and(test.needs()))
    }

    fn narrow(&self, block: &Block, hits: &mut Vec<Hit>) -> io::Result<()> {
        let mut passed = Vec::new();
        for way in &self.0 {
            let mut left = hits.clone();
            for test in way {
                test.narrow(block, &mut left)?;
            }
            passed.append(&mut left);
        }
        // A game that passes in two ways opens at the earlier match.
        passed.sort_by_key(|hit| (hit.index, hit.ply));
        passed.dedup_by_key(|hit| hit.index);
        *hits = passed;
        Ok(())
    }
}
