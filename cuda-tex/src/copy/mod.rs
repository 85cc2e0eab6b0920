//! Carries out a plan between two places. Each file uses only those before it:
//!
//! | File | Job |
//! |---|---|
//! | `place` | ties a layout to its memory, and a plan to its two ends |
//! | `ends` | the traits by which users' values give their places |
//! | `view` | textures and surfaces, which the copy kernels need too |
//! | `driver` | the driver's own copies and fills |
//! | `host` | the processor's copies, which take any strides |
//! | `fast` | the routes that are faster than those |
//! | `route` | chooses among them |
//! | `fill`, `to_vec` | built on `route` |

mod driver;
mod ends;
#[cfg(feature = "fast-copy")]
mod fast;
mod fill;
mod host;
mod place;
mod route;
mod to_vec;
mod view;

pub(crate) use ends::pointers;
pub use ends::{Destination, Source};
pub(crate) use fill::{fill, store_word, zero};
pub(crate) use place::{Allocation, ArrayRef, HostPlace, Memory, Place, element_bytes};
pub(crate) use route::copy;
pub(crate) use to_vec::to_vec;
pub(crate) use view::ViewObject;
