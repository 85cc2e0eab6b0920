//! The kernel that copies between any strides.

#![allow(unsafe_code, reason = "launches a built-in kernel")]

use super::{is_reachable, kernels, launch, pointer};
use crate::Result;
use crate::context::Work;
use crate::copy::place::Transfer;
use crate::layout::{Loop, Loops};

const BLOCK_THREADS: usize = 256;
/// `STEPS` of kernels.cu.
const THREAD_STEPS: usize = 8;
/// How wide a block is where the copy transposes. A warp then touches 8 sectors at one end and 4 at
/// the other, rather than 32 and 1.
const TRANSPOSED_WIDTH: usize = 8;
const WIDEST_WORD_BYTES: usize = 8;

/// `Loops` of kernels.cu.
#[repr(C)]
struct Parameters {
    starts: [u64; 2],
    /// For the channels, x, y and z: the two strides and the count.
    loops: [[i64; 3]; 4],
    alpha: [u8; 16],
    run_bytes: u32,
    alpha_bytes: u32,
}

/// Queues a copy of under 2 GiB between linear memory on the stream's device, whose kernels are
/// loaded. One end may be strided.
pub(in crate::copy::fast) fn rearrange(transfer: &Transfer<'_>) -> Result<()> {
    let (stream, loops) = (transfer.stream(), Loops::new(transfer.plan()));
    assert!(
        [transfer.source(), transfer.destination()].iter().all(|end| is_reachable(stream, end))
    );
    // So no count or index overflows 32 bits.
    assert!(i32::try_from(transfer.plan().to().bytes()).is_ok());
    let [_, _, kernel] = kernels(stream.context()).expect("they are loaded");

    let ([x, y, z], alpha) = (loops.axes(), loops.alpha());
    let all = [loops.channels(), x, y, z];
    let strides = all.iter().filter(|it| it.count > 1).flat_map(|it| it.strides_bytes);
    let numbers = strides.map(|it| it as usize).chain(loops.starts().map(|it| it as usize));
    let bits =
        numbers.fold(loops.run_bytes() | alpha.len() | WIDEST_WORD_BYTES, |all, it| all | it);
    let parameters = Parameters {
        starts: loops.starts(),
        loops: all
            .map(|Loop { count, strides_bytes: [from, to] }| [from as _, to as _, count as _]),
        alpha: std::array::from_fn(|at| alpha.get(at).copied().unwrap_or(0)),
        run_bytes: loops.run_bytes() as u32,
        alpha_bytes: alpha.len() as u32,
    };

    // Threads step along the longer axis. A block is as wide as it can be, unless it transposes and
    // has enough rows to be narrow.
    let steps_down = y.count > x.count;
    let [columns, rows] = match steps_down {
        true => [x.count, y.count.div_ceil(THREAD_STEPS)],
        false => [x.count.div_ceil(THREAD_STEPS), y.count],
    };
    let widest = match loops.is_transposed() {
        true => (BLOCK_THREADS / rows.next_power_of_two()).max(TRANSPOSED_WIDTH),
        false => BLOCK_THREADS,
    };
    let width = columns.next_power_of_two().min(widest);
    let height = rows.next_power_of_two().min(BLOCK_THREADS / width);
    let (across, down) = (columns.div_ceil(width), rows.div_ceil(height));
    let numbers = [1 << bits.trailing_zeros(), across, down, steps_down.into()].map(|it| it as u32);
    let [a, b, c, d] = numbers.each_ref().map(pointer);
    let arguments = &mut [pointer(&parameters), a, b, c, d];
    let (threads, block) =
        ([across * down * z.count * width, height], [width as u32, height as u32]);
    // SAFETY: these are the kernel's parameters, with which it carries out the loops and touches no
    // other bytes. `submit` keeps both ends alive.
    stream.submit(Work::Copy, &transfer.uses(), |raw| unsafe {
        launch(stream.api(), raw, kernel, threads, block, arguments)
    })
}
