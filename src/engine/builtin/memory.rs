//! What one search of a game hands on to the next.

use super::{appraise::Appraiser, order::Experience, table::Table};

pub(super) struct Memory {
    pub(super) table: Table,
    pub(super) experience: Experience,
    pub(super) appraiser: Appraiser,
}

impl Memory {
    pub(super) fn new(megabytes: usize) -> Self {
        Self { table: Table::new(megabytes), experience: Experience::new(), appraiser: Appraiser::new() }
    }

    pub(super) fn clear(&mut self) {
        self.table.clear();
        (self.experience, self.appraiser) = (Experience::new(), Appraiser::new());
    }
}
