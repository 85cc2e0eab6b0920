//! Judges the uninitialised values that a kernel leaves in global memory.
//!
//! One that was computed is a mistake. One that was only copied is a mistake unless it could be a
//! struct's padding, and stays uninitialised for later kernels either way.

use std::ops::Range;

use super::Grid;
use crate::interpreter::memory::{Origin, PAGE_BYTES, Region};
use crate::interpreter::race::{Access, Distance, Strength};

/// Padding is shorter than the widest alignment.
const MAX_PADDING: usize = 15;
/// The largest struct that is recognised when each thread copies one word.
const MAX_STRUCT: usize = 64;

impl Grid<'_> {
    pub fn check_leftovers(&mut self) {
        for region in 0..self.memory.regions.len() {
            for page in 0..self.memory.regions[region].pages.len() {
                for (write, origin) in mistakes(&self.memory.regions[region], page) {
                    self.find_undefined(write.into(), "stores", origin);
                }
            }
        }
    }
}

fn mistakes(region: &Region, page: usize) -> Vec<(Access, Origin)> {
    let (page, mut found) = (&region.pages[page], Vec::new());
    let mut offset =
        if page.cells.has_stored_undefined() { page.range.start } else { page.range.end };
    while offset < page.range.end {
        let Some((write, undefined @ 1..)) = region.written(offset) else {
            offset += 1;
            continue;
        };
        // The bytes around it that the same thread has left wholly uninitialised.
        let in_run = |at: &usize| {
            region.written(*at).is_some_and(|(other, mask)| {
                mask == u8::MAX && other.distance(&write) == Distance::SameThread
            })
        };
        let start = (offset.saturating_sub(PAGE_BYTES)..offset)
            .rev()
            .take_while(in_run)
            .last()
            .unwrap_or(offset);
        let end =
            (offset + 1..page.range.end + PAGE_BYTES).take_while(in_run).last().unwrap_or(offset)
                + 1;
        let origin_at = |at: usize| page.cells.read(at % PAGE_BYTES, 1).origin;
        let mut origins = (offset..end.min(page.range.end)).map(|at| (at, origin_at(at)));
        if let Some((at, origin)) = origins.find(|(_, origin)| origin.computed) {
            found.push((region.written(at).map_or(write, |(write, _)| write), origin));
        } else if undefined == u8::MAX && !is_padding(region, start..end, &write, origin_at(offset))
        {
            found.push((write, origin_at(offset)));
        }
        offset = end;
    }
    // What threads signal to each other is judged if one of them uses it.
    found.retain(|(write, _)| write.strength() == Strength::Plain);
    found
}

fn is_padding(region: &Region, run: Range<usize>, write: &Access, origin: Origin) -> bool {
    let defined =
        |at: usize| region.written(at).filter(|(_, mask)| *mask != u8::MAX).map(|(write, _)| write);
    // A thread that copies a struct also stores the field next to its padding.
    if [run.start.wrapping_sub(1), run.end]
        .into_iter()
        .filter_map(defined)
        .any(|field| field.distance(write) == Distance::SameThread)
    {
        return true;
    }
    // Where threads copy an array of structs word by word, the padding is short and comes again soon.
    let recurs = |bytes: &mut dyn Iterator<Item = usize>| {
        let masks = bytes.take(MAX_STRUCT).map_while(|at| Some(region.written(at)?.1));
        let mut after_gap = masks.enumerate().skip_while(|(_, mask)| *mask == u8::MAX).peekable();
        after_gap.peek().is_some_and(|(gap, _)| gap + run.len() <= MAX_PADDING)
            && after_gap.any(|(_, mask)| mask == u8::MAX)
    };
    !origin.float && (recurs(&mut (0..run.start).rev()) || recurs(&mut (run.end..)))
}
