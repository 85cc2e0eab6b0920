//! [`Loops`]: a plan as nested loops, for the processor or a kernel to carry out.

use super::bounds::Alpha;
use super::{Channels, Plan};

/// One axis of a copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Loop {
    pub count: usize,
    /// In the source, and in the destination.
    pub strides_bytes: [isize; 2],
}

const ONCE: Loop = Loop { count: 1, strides_bytes: [0; 2] };

/// At each step of `axes`, a run of bytes is copied for each step of `channels`. Then the alpha
/// follows those runs in the destination.
///
/// INVARIANT: that reads the stored bytes of a plan's source, and writes those of its destination.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Loops {
    starts: [u64; 2],
    run_bytes: usize,
    channels: Loop,
    axes: [Loop; 3],
    alpha: Alpha,
    alpha_bytes: usize,
}

impl Loops {
    /// Neither end may be in an array, and only one may be strided.
    pub fn new(plan: &Plan) -> Self {
        let (ends, extent) = ([plan.from(), plan.to()], plan.to().extent());
        assert!(ends.iter().any(|end| end.linear().is_some()));
        let at = ends.map(|end| end.strided().expect("an array has no addresses"));
        let strided = usize::from(ends[1].is_strided());
        let Channels { count, bytes, stride_bytes } = at[strided].channels;
        let mut channels = Loop { count, strides_bytes: [bytes as isize; 2] };
        channels.strides_bytes[strided] = stride_bytes;

        let mut given = [0, 1, 2].map(|axis| Loop {
            count: extent[axis],
            strides_bytes: at.map(|at| at.strides_bytes[axis]),
        });
        given.sort_by_key(|axis| axis.strides_bytes[1].unsigned_abs());
        let (mut run_bytes, mut axes, mut used) = (bytes, [ONCE; 3], 0);
        let alpha_bytes = ends[0].element_bytes() - at[0].channels.stored_bytes();
        for axis in given.into_iter().filter(|axis| axis.count > 1) {
            match axes[..used].last_mut() {
                None if count == 1
                    && alpha_bytes == 0
                    && axis.strides_bytes == [run_bytes as isize; 2] =>
                {
                    run_bytes *= axis.count;
                }
                Some(inner)
                    if inner.strides_bytes.map(|it| it.checked_mul(inner.count as isize))
                        == axis.strides_bytes.map(Some) =>
                {
                    inner.count *= axis.count;
                }
                _ => (axes[used], used) = (axis, used + 1),
            }
        }
        axes[1..used.max(1)].sort_by_key(|axis| axis.strides_bytes[0].unsigned_abs());
        let starts = at.map(|at| at.address);
        Self { starts, run_bytes, channels, axes, alpha: at[0].alpha, alpha_bytes }
    }

    /// The address of the first run at each end.
    pub fn starts(&self) -> [u64; 2] {
        self.starts
    }

    pub fn run_bytes(&self) -> usize {
        self.run_bytes
    }

    pub fn channels(&self) -> Loop {
        self.channels
    }

    /// The first has the destination's shortest stride. Of the others, the first has the source's.
    pub fn axes(&self) -> [Loop; 3] {
        self.axes
    }

    pub fn alpha(&self) -> &[u8] {
        &self.alpha[..self.alpha_bytes]
    }

    /// Whether the source is nearer to itself along the second axis than along the first. Then the
    /// two are best walked in tiles.
    pub fn is_transposed(&self) -> bool {
        let [first, second, _] = self.axes.map(|axis| axis.strides_bytes[0].unsigned_abs());
        self.axes[1].count > 1 && second < first
    }
}
