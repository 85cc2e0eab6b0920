//! Counts the host memory that a launch takes.

use std::cell::Cell;
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Meter(Rc<Cell<usize>>);

/// One owner's share, which is given back when it is dropped.
pub struct Charge {
    meter: Meter,
    bytes: usize,
}

impl Meter {
    #[inline]
    pub fn bytes(&self) -> usize {
        self.0.get()
    }

    pub fn charge(&self, bytes: usize) -> Charge {
        let mut charge = Charge { meter: self.clone(), bytes: 0 };
        charge.add(bytes);
        charge
    }
}

impl Charge {
    pub fn add(&mut self, bytes: usize) {
        self.bytes += bytes;
        self.meter.0.set(self.meter.bytes() + bytes);
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.meter.0.set(self.meter.bytes() - self.bytes);
    }
}
