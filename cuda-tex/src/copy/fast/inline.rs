//! Small uploads, which the driver puts straight into its queue.
//!
//! A plain asynchronous upload does that too, but does not promise to have finished with its source
//! when it returns. CUDA 13's batch copy can be asked for that promise.

#![allow(unsafe_code, reason = "calls the driver's batch copy")]

use cuda_sys as sys;

use crate::context::{Uses, Work, call};
use crate::copy::HostBytes;
use crate::layout::suits_inlining;
use crate::{Result, Stream};

/// Queues a copy of all of `from` to device memory at `to`, which `uses` writes and which has room
/// for it. `None` if it is too long or the driver cannot take it.
#[inline]
pub(in crate::copy) fn upload(
    stream: &Stream,
    from: HostBytes<'_>,
    mut to: u64,
    uses: &dyn Uses,
) -> Option<Result<()>> {
    let (api, mut bytes) = (stream.api(), from.len());
    let legacy = stream.raw().is_null() || stream.raw() == sys::CU_STREAM_LEGACY;
    let offered =
        cfg!(target_pointer_width = "64") && api.driver.table().cuMemcpyBatchAsync_v2.is_some();
    if !suits_inlining(bytes, stream.context().budget().staging_bytes) || !offered || legacy {
        return None;
    }
    let mut how = sys::CUmemcpyAttributes {
        srcAccessOrder: sys::CU_MEMCPY_SRC_ACCESS_ORDER_DURING_API_CALL,
        ..Default::default()
    };
    // The driver reads the pointer as an address. Passing it as it is keeps its provenance for the
    // fake.
    let mut from = from.at(0);
    let from = (&raw mut from).cast();
    // SAFETY: each list has the one entry stated, the bytes lie inside both ends, and the access
    // order has the driver finish with the host's before it returns.
    Some(stream.submit(Work::Copy, uses, &mut |raw| unsafe {
        call!(api, cuMemcpyBatchAsync_v2(&mut to, from, &mut bytes, 1, &mut how, &mut 0, 1, raw))
    }))
}
