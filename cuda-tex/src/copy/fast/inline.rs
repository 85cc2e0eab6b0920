//! Small uploads, which the driver puts straight into its queue.
//!
//! A plain asynchronous upload does that too, but does not promise to have finished with its source
//! when it returns. CUDA 13's batch copy can be asked for that promise.

#![allow(unsafe_code, reason = "calls the driver's batch copy")]

use cuda_sys as sys;

use super::thresholds::suits_inlining;
use crate::Result;
use crate::context::{Work, call};
use crate::copy::Memory;
use crate::copy::place::Transfer;
use crate::layout::Space;

/// Queues the copy, if it is one short row from the host to linear device memory.
#[inline]
pub(in crate::copy) fn upload(transfer: &Transfer<'_>) -> Result<bool> {
    let (stream, api, to) = (transfer.stream(), transfer.stream().api(), transfer.plan().to());
    let [Memory::Host(host), Memory::Linear(_)] = transfer.ends() else { return Ok(false) };
    let (mut address, mut bytes) = (to.address(), to.bytes());
    let short = to.rows() == 1 && suits_inlining(bytes, stream.context().budget().staging_bytes);
    let offered = cfg!(target_pointer_width = "64")
        && api.driver().table().cuMemcpyBatchAsync_v2.is_some()
        && !(stream.raw().is_null() || stream.raw() == sys::CU_STREAM_LEGACY);
    if !(short && offered && to.space() == Space::Device) || transfer.is_strided() {
        return Ok(false);
    }
    let mut how = sys::CUmemcpyAttributes {
        srcAccessOrder: sys::CU_MEMCPY_SRC_ACCESS_ORDER_DURING_API_CALL,
        ..Default::default()
    };
    // The driver reads the pointer as an address. Passing it as it is keeps its provenance for the
    // fake.
    let mut from = host.start.at(transfer.plan().from().address());
    let from = (&raw mut from).cast();
    // SAFETY: each list has the one entry stated, each end is one row of `bytes`, and the access
    // order has the driver finish with the host's before it returns.
    stream.submit(Work::Copy, &transfer.uses(), |raw| unsafe {
        call!(
            api,
            cuMemcpyBatchAsync_v2(&mut address, from, &mut bytes, 1, &mut how, &mut 0, 1, raw)
        )
    })?;
    Ok(true)
}
