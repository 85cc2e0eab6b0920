//! Host memory in a random order, with the model of where each element lies.

use bytemuck::{cast_slice, cast_slice_mut};
use cuda_tex::*;
use fastrand::Rng;
use ndarray::{ArrayView4, ArrayViewMut4, ShapeBuilder};

use crate::model::Extent;

/// A box with any strides, which is then transposed, stepped and flipped.
#[derive(Clone, Debug)]
pub struct Strided {
    scalar_bytes: usize,
    channels: usize,
    /// The fourth channel, if three are stored.
    alpha: Option<u32>,
    /// Whether the channels have a stride of their own, which `ndarray` can give.
    is_ndarray: bool,
    /// Of the box: width, height, depth and channels.
    lengths: [usize; 4],
    strides_bytes: [isize; 4],
    /// Of its lowest byte.
    start_bytes: usize,
    transposed: bool,
    steps: Extent,
    flips: [bool; 3],
    extent: Extent,
    /// With a margin on both sides, in whole words.
    pub total_bytes: usize,
}

impl Strided {
    pub fn draw(rng: &mut Rng, element_bytes: usize, extent: Extent) -> Self {
        let scalar_bytes = element_bytes.div_ceil(4);
        let alpha = (element_bytes >= 4 && rng.usize(..3) == 0).then(|| rng.u32(..));
        let channels = element_bytes / scalar_bytes - alpha.iter().len();
        let (is_ndarray, transposed, mut steps) = (rng.bool(), rng.usize(..4) == 0, [1; 3]);
        steps[rng.usize(..3)] = [1, 1, 1, 2, 3][rng.usize(..5)];
        let mut sides = [0, 1, 2].map(|axis| extent[axis] * steps[axis] - rng.usize(..steps[axis]));
        if transposed {
            sides.reverse();
        }
        let lengths = [sides[0], sides[1], sides[2], channels];

        let mut order = [3, 0, 1, 2];
        if rng.bool() {
            rng.shuffle(&mut order[usize::from(!is_ndarray)..]);
        }
        let (unit, is_dense) = (if is_ndarray { scalar_bytes } else { 1 }, rng.bool());
        let (mut strides_bytes, mut span_bytes) = ([0; 4], scalar_bytes);
        for axis in order {
            let is_free = is_ndarray || axis != 3;
            let gap = if is_free && !is_dense && rng.usize(..3) == 0 { rng.usize(1..4) } else { 0 };
            let stride = span_bytes + gap * unit;
            let sign = if is_free && rng.usize(..5) == 0 { -1 } else { 1 };
            strides_bytes[axis] = sign * stride as isize;
            span_bytes += (lengths[axis] - 1) * stride;
        }
        let start_bytes = rng.usize(..20) * unit;
        Self {
            scalar_bytes,
            channels,
            alpha,
            is_ndarray,
            lengths,
            strides_bytes,
            start_bytes,
            transposed,
            steps,
            flips: [(); 3].map(|()| rng.usize(..4) == 0),
            extent,
            total_bytes: (start_bytes + span_bytes + 1).next_multiple_of(16),
        }
    }

    /// Gives `visit` the place of each channel of a box, in order: `None` for an alpha.
    fn channels(&self, origin: Extent, extent: Extent, mut visit: impl FnMut(Option<usize>)) {
        let offset = |axis: usize, index: usize| match self.strides_bytes[axis] {
            stride @ 0.. => index * stride as usize,
            stride => (self.lengths[axis] - 1 - index) * stride.unsigned_abs(),
        };
        let [xs, ys, zs] = [0, 1, 2].map(|axis| {
            Vec::from_iter((origin[axis]..origin[axis] + extent[axis]).map(|index| {
                let index = if self.flips[axis] { self.extent[axis] - 1 - index } else { index };
                offset(if self.transposed { 2 - axis } else { axis }, index * self.steps[axis])
            }))
        });
        let channels = Vec::from_iter((0..self.channels).map(|index| offset(3, index)));
        for row in zs.iter().flat_map(|z| ys.iter().map(move |y| self.start_bytes + z + y)) {
            for x in &xs {
                channels.iter().for_each(|channel| visit(Some(row + x + channel)));
                self.alpha.inspect(|_| visit(None));
            }
        }
    }

    pub fn get(&self, bytes: &[u8], origin: Extent, extent: Extent) -> Vec<u8> {
        let (mut packed, alpha) = (Vec::new(), self.alpha.unwrap_or(0).to_ne_bytes());
        self.channels(origin, extent, |at| {
            packed
                .extend_from_slice(&at.map_or(&alpha[..], |at| &bytes[at..])[..self.scalar_bytes]);
        });
        packed
    }

    pub fn set(&self, bytes: &mut [u8], origin: Extent, extent: Extent, packed: &[u8]) {
        let mut values = packed.chunks(self.scalar_bytes);
        self.channels(origin, extent, |at| {
            if let (value, Some(at)) = (values.next().unwrap(), at) {
                bytes[at..][..value.len()].copy_from_slice(value);
            }
        });
    }
}

/// Makes a `$view` of `T`s over `$bytes`, and adds its fourth channel with `$pad`.
macro_rules! describe {
    ($it:ident, $view:ident, $array:ident, $cast:ident($bytes:expr), $pad:expr) => {{
        macro_rules! stored {
            ($scalar:ty, $channels:literal) => {{
                let ([width, height, depth, _], [x, y, z, _]) = ($it.lengths, $it.strides_bytes);
                let [sx, sy, sz, sc] =
                    $it.strides_bytes.map(|it| (it / $it.scalar_bytes as isize) as usize);
                let shape = (depth, height, width, $channels).strides((sz, sy, sx, sc));
                let mut view: $view<[$scalar; $channels], 3> = match $it.is_ndarray {
                    true => $view::from_ndarray_channels(
                        $array::<$scalar>::from_shape(shape, $cast($bytes)).unwrap(),
                    )?,
                    false => $view::strided($bytes, [width, height, depth], [x, y, z])?,
                };
                view = if $it.transposed { view.transposed() } else { view }.stepped($it.steps)?;
                (0..3).filter(|&axis| $it.flips[axis]).fold(view, $view::flipped)
            }};
        }
        match ($it.scalar_bytes, $it.channels) {
            (1, 1) => stored!(u8, 1).cast(),
            (1, 2) => stored!(u8, 2).cast(),
            (1, 3) => $pad(stored!(u8, 3), $it.alpha).cast(),
            (1, _) => stored!(u8, 4).cast(),
            (2, 3) => $pad(stored!(u16, 3), $it.alpha).cast(),
            (2, _) => stored!(u16, 4).cast(),
            (_, 3) => $pad(stored!(u32, 3), $it.alpha).cast(),
            _ => stored!(u32, 4).cast(),
        }
    }};
}

impl Strided {
    pub fn view<'a, T: Pod>(&self, words: &'a [u32]) -> Result<HostView<'a, T, 3>> {
        fn pad<S: Pod>(
            view: HostView<'_, [S; 3], 3>,
            alpha: Option<u32>,
        ) -> HostView<'_, [S; 4], 3> {
            view.with_alpha(bytemuck::pod_read_unaligned(
                &alpha.unwrap().to_ne_bytes()[..size_of::<S>()],
            ))
        }
        let bytes = &cast_slice::<_, u8>(words)[self.start_bytes..];
        describe!(self, HostView, ArrayView4, cast_slice(bytes), pad)
    }

    pub fn view_mut<'a, T: Pod>(&self, words: &'a mut [u32]) -> Result<HostViewMut<'a, T, 3>> {
        let bytes = &mut cast_slice_mut::<_, u8>(words)[self.start_bytes..];
        describe!(self, HostViewMut, ArrayViewMut4, cast_slice_mut(bytes), |view, _| {
            HostViewMut::without_alpha(view)
        })
    }
}
