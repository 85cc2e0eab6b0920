//! Small uploads, which the driver puts straight into its queue.
//!
//! A plain asynchronous upload does that too, but does not promise to have finished with its source
//! when it returns. CUDA 13's batch copy can be asked for that promise.

#![allow(unsafe_code, reason = "calls the driver's batch copy")]

use cuda_sys as sys;

use crate::context::{Work, call};
use crate::copy::Memory;
use crate::copy::transfer::uses;
use crate::layout::Plan;
use crate::{Result, Stream};

/// Queues the copy, or gives `None` if it is not such an upload or the driver cannot take it.
pub(super) fn copy(stream: &Stream, plan: Plan, ends: [Memory<'_>; 2]) -> Option<Result<()>> {
    let (api, Memory::Host(host)) = (stream.api(), ends[0]) else {
        return None;
    };
    let legacy = stream.raw().is_null() || stream.raw() == sys::CU_STREAM_LEGACY;
    let offered =
        cfg!(target_pointer_width = "64") && api.driver.table().cuMemcpyBatchAsync_v2.is_some();
    if !plan.suits_inlining(stream.context().budget().staging_bytes) || !offered || legacy {
        return None;
    }
    let (mut to, mut from, mut bytes) =
        (plan.to.address(), host.at(plan.from.address()), plan.bytes());
    let mut how = sys::CUmemcpyAttributes {
        srcAccessOrder: sys::CU_MEMCPY_SRC_ACCESS_ORDER_DURING_API_CALL,
        ..Default::default()
    };
    // The driver reads the pointer as an address. Passing it as it is keeps its provenance for the
    // fake.
    let from = (&raw mut from).cast();
    // SAFETY: each list has the one entry stated, the plan lies inside both ends, and the access
    // order has the driver finish with the host's before it returns.
    let queue = |raw| unsafe {
        call!(api, cuMemcpyBatchAsync_v2(&mut to, from, &mut bytes, 1, &mut how, &mut 0, 1, raw))
    };
    Some(stream.submit(Work::Copy, uses(ends), queue))
}
