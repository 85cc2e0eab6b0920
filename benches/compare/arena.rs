//! Host memory that is far larger than any cache, handed out piece after piece.

use std::cell::{Cell, OnceCell, RefCell, RefMut};

use cuda_tex::Float4;

pub const MIB: usize = 1 << 20;

#[derive(Default)]
pub struct Arena {
    words: OnceCell<RefCell<Vec<Float4>>>,
    next: Cell<usize>,
}

impl Arena {
    /// A piece that has not been touched for a long time.
    pub fn cold(&self, bytes: usize) -> RefMut<'_, [u8]> {
        let words = || vec![Float4::new(1.0, 2.0, 3.0, 4.0); 1024 * MIB / 16].into();
        RefMut::map(self.words.get_or_init(words).borrow_mut(), |words| {
            let all: &mut [u8] = bytemuck::cast_slice_mut(words);
            let start = if self.next.get() + bytes <= all.len() { self.next.get() } else { 0 };
            self.next.set((start + bytes).next_multiple_of(4096));
            &mut all[start..start + bytes]
        })
    }

    /// The same piece every time.
    pub fn reused(&self, bytes: usize) -> RefMut<'_, [u8]> {
        self.next.set(0);
        self.cold(bytes)
    }
}
