//! Checks fills, and queues them.

use super::{End, Memory};
use crate::model::{Fill, Id, Rows, Work};
use crate::report::{Outcome, require};
use crate::state::State;

impl State {
    /// Fills `height` rows of `width` copies of `pattern`. One row needs no `pitch`.
    pub fn fill(
        &mut self,
        address: u64,
        pattern: &[u8],
        [width, height]: [usize; 2],
        pitch: Option<usize>,
        stream: Id,
    ) -> Outcome {
        let (stream, device) = self.working_stream(stream)?;
        let (size, extent) = (pattern.len(), [width.saturating_mul(pattern.len()), height, 1]);
        if extent.contains(&0) {
            return Ok(());
        }
        let pitch = pitch.filter(|_| height > 1);
        let aligned = address.is_multiple_of(size as u64)
            && pitch.is_none_or(|pitch| pitch.is_multiple_of(size));
        require!(aligned, "the address and pitch must be multiples of {size}");
        let end =
            End { layout: pitch.map(|pitch| (pitch, height)), ..Memory::Address(address).into() };
        let (rows, len) = self.linear_rows(&end, extent)?;
        let (record, offset) = self.resolve(address, len)?;
        let fill = Fill {
            block: record.on_device(device)?.id,
            rows: Rows { offset, ..rows },
            extent,
            pattern: pattern.into(),
        };
        self.enqueue(stream, Work::Fill(fill))
    }
}
