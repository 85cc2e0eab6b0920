//! An allocation or a shared variable, copied a page at a time as the kernel touches it.

use std::ops::Range;

use super::{Cells, Charge, Meter};
use crate::interpreter::race::{Access, Kind, Shadow};
use crate::model::{Bytes, CHUNK, Footprint, Id, Mode};

/// A multiple of every access's size, so that one that is aligned lies in one page.
pub const PAGE_BYTES: usize = 1024;

pub struct Page {
    /// Where it is in its region.
    pub range: Range<usize>,
    pub cells: Cells,
    pub shadow: Shadow,
}

pub struct Region {
    /// The allocation, or 0 for shared memory.
    pub id: Id,
    pub size_bytes: usize,
    pub constant: bool,
    /// Shared memory is otherwise uninitialised.
    pub zeroed: bool,
    /// The host may use the rest of a page of pinned memory, so only what is accessed is copied, each
    /// time.
    pub pinned: Option<Bytes>,
    /// For each page, its place in `pages` counted from 1, or else 0.
    table: Vec<u32>,
    pub pages: Vec<Page>,
    charge: Charge,
}

impl Region {
    pub fn new(id: Id, size_bytes: usize, meter: &Meter) -> Self {
        Self {
            id,
            size_bytes,
            constant: false,
            zeroed: false,
            pinned: None,
            table: vec![0; size_bytes.div_ceil(PAGE_BYTES)],
            pages: Vec::new(),
            charge: meter.charge(0),
        }
    }

    /// The page that holds `offset`. A new one is copied from `source`, if there is one. With it comes the
    /// pinned memory, if that is what this is.
    #[inline]
    pub fn page<'s>(
        &mut self,
        offset: usize,
        meter: &Meter,
        source: impl FnOnce(Id) -> Option<&'s Bytes>,
    ) -> (&mut Page, Option<&mut Bytes>) {
        let number = offset / PAGE_BYTES;
        if self.table[number] == 0 {
            self.add_page(number, meter, source(self.id));
        }
        (&mut self.pages[self.table[number] as usize - 1], self.pinned.as_mut())
    }

    #[cold]
    fn add_page(&mut self, number: usize, meter: &Meter, source: Option<&Bytes>) {
        let range = number * PAGE_BYTES..self.size_bytes.min((number + 1) * PAGE_BYTES);
        let mut cells = Cells::default();
        self.charge.add(size_of::<Page>() + cells.clear(0..range.len()));
        // Writing any of it back takes a whole chunk of the machine's memory, and of its mask.
        let neighbours =
            self.table.chunks(CHUNK / PAGE_BYTES).nth(range.start / CHUNK).unwrap_or_default();
        if source.is_some() && neighbours.iter().all(|&page| page == 0) {
            self.charge.add(2 * CHUNK.min(self.size_bytes));
        }
        let [bytes, undefined] = cells.parts(0..range.len());
        if self.zeroed {
            bytes.fill(0);
            undefined.fill(0);
        } else if let Some(source) = source {
            source.read_undefined(range.start, undefined);
            if self.pinned.is_none() {
                source.read(range.start, bytes);
            }
        }
        self.pages.push(Page {
            shadow: Shadow::new(range.len(), self.id == 0, meter),
            range,
            cells,
        });
        self.table[number] = self.pages.len() as u32;
    }

    /// The page that holds `offset`, if it has been touched.
    pub fn touched(&self, offset: usize) -> Option<&Page> {
        let page =
            self.pages.get((*self.table.get(offset / PAGE_BYTES)? as usize).checked_sub(1)?)?;
        page.range.contains(&offset).then_some(page)
    }

    /// The latest write to a byte, and the mask of its uninitialised bits.
    pub fn written(&self, offset: usize) -> Option<(Access, u8)> {
        let (page, within) = (self.touched(offset)?, offset % PAGE_BYTES);
        let write = [Kind::Write, Kind::AtomicWrite]
            .iter()
            .find_map(|&it| page.shadow.latest(it, within))?;
        Some((write, page.cells.read(within, 1).undefined as u8))
    }

    pub fn footprint(&self, mode: Mode) -> Footprint {
        let mut footprint = Footprint::default();
        for page in &self.pages {
            let start = page.range.start;
            page.shadow
                .accessed(mode, |range| footprint.add(start + range.start..start + range.end));
        }
        footprint
    }

    /// Copies each page that has been written.
    pub fn write_back(&mut self, to: &mut Bytes) {
        for page in self.pages.iter_mut().filter(|page| page.shadow.has_writes()) {
            let [bytes, undefined] = page.cells.parts(0..page.range.len());
            to.write_with_undefined(page.range.start, bytes, undefined);
        }
    }
}
