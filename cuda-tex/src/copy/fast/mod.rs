//! The routes that are faster than the driver's own. Each gives `false` for a copy that it cannot
//! serve or would not speed up, and the driver then takes it.

mod inline;
mod kernels;
mod new_memory;
mod rearranged;
mod staged;
mod streaming;
mod thresholds;

pub(super) use inline::upload as upload_inline;
pub(super) use kernels::fill;
pub(super) use new_memory::fault_in;

use super::place::Transfer;
use crate::Result;

/// A route that makes several copies of one gives each to `copy`.
pub(super) fn copy(transfer: &Transfer<'_>, copy: fn(&Transfer<'_>) -> Result<()>) -> Result<bool> {
    if transfer.is_strided() {
        Ok(rearranged::copy(transfer, copy)? || staged::copy(transfer)?)
    } else if transfer.borrows_host() {
        Ok(inline::upload(transfer)? || staged::copy(transfer)?)
    } else {
        kernels::copy(transfer)
    }
}
