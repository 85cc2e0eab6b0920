//! A small image crate, as another author would write it on the public API.

use cuda_tex::{
    Array, AsRegion, AsRegionMut, AsView, AsViewMut, Buffer, Context, Grid, HostView, KernelArg,
    Module, Pitched, Region, RegionMut, Result, Sampler, Stream, StructArg, Texel, View, ViewMut,
};

/// What the kernels are compiled for.
pub trait Pixel: Texel {
    const NAME: &str;
}

impl Pixel for u8 {
    const NAME: &str = "unsigned char";
}

impl Pixel for f32 {
    const NAME: &str = "float";
}

pub struct Image<T>(Pitched<T, 2>);

impl<T: Pixel> Image<T> {
    pub fn load(stream: &Stream, pixels: HostView<'_, T, 2>) -> Result<Self> {
        Pitched::from_view(stream, pixels).map(Self)
    }

    /// A copy of any other.
    pub fn of(stream: &Stream, other: &impl AsView<2, Element = T>) -> Result<Self> {
        let mut image = Self(Pitched::zeroed(stream, other.as_view().extent())?);
        stream.copy(&other.as_view(), &mut image.as_view_mut())?;
        Ok(image)
    }
}

impl<T: Pixel> AsView<2> for Image<T> {
    type Element = T;

    fn as_view(&self) -> View<'_, T, 2> {
        self.0.as_view()
    }
}

impl<T: Pixel> AsViewMut<2> for Image<T> {
    fn as_view_mut(&mut self) -> ViewMut<'_, T, 2> {
        self.0.as_view_mut()
    }
}

/// Floats in a buffer of bytes, behind a header.
pub struct Packet {
    bytes: Buffer<u8>,
    extent: [usize; 2],
}

impl Packet {
    const HEADER_BYTES: usize = 12;

    pub fn new(stream: &Stream, extent: [usize; 2]) -> Result<Self> {
        let bytes = Buffer::zeroed(stream, Self::HEADER_BYTES + 4 * extent[0] * extent[1])?;
        Ok(Self { bytes, extent })
    }
}

impl AsView<2> for Packet {
    type Element = f32;

    fn as_view(&self) -> View<'_, f32, 2> {
        let view = || self.bytes.slice(Self::HEADER_BYTES..)?.cast()?.view(self.extent);
        view().expect("`new` made room")
    }
}

impl AsViewMut<2> for Packet {
    fn as_view_mut(&mut self) -> ViewMut<'_, f32, 2> {
        let floats = self.bytes.slice_mut(Self::HEADER_BYTES..).and_then(ViewMut::into_cast);
        floats.and_then(|floats| floats.into_view(self.extent)).expect("`new` made room")
    }
}

/// An image that is kept in an array.
pub struct Sprite<T>(pub Array<T, 2>);

impl<T: Pixel> AsRegion<2> for Sprite<T> {
    type Element = T;

    fn as_region(&self) -> Region<'_, T, 2> {
        self.0.as_region()
    }
}

impl<T: Pixel> AsRegionMut<2> for Sprite<T> {
    fn as_region_mut(&mut self) -> RegionMut<'_, T, 2> {
        self.0.as_region_mut()
    }
}

/// Draws `image` into the top left of any array.
pub fn stamp<T: Pixel>(
    stream: &Stream,
    image: impl AsView<2, Element = T>,
    mut onto: impl AsRegionMut<2, Element = T>,
) -> Result<()> {
    let image = image.as_view();
    stream.copy(&image, &mut onto.as_region_mut().into_region([0, 0], image.extent())?)
}

/// `Image` of imaging.cu.
fn image(pitch_bytes: usize, [width, height]: [usize; 2], data: impl KernelArg) -> impl KernelArg {
    StructArg::new((data, pitch_bytes, width as i32, height as i32))
}

pub struct Kernels(Module);

#[allow(unsafe_code, reason = "launches")]
impl Kernels {
    pub fn new(context: &Context) -> Result<Self> {
        context.load_ptx(include_str!("imaging.ptx")).map(Self)
    }

    /// Adds `from` to as much of `to` as it covers.
    pub fn add<T: Pixel>(
        &self,
        stream: &Stream,
        from: &impl AsView<2, Element = T>,
        to: &mut impl AsViewMut<2, Element = T>,
    ) -> Result<()> {
        let (from, to) = (from.as_view(), to.as_view_mut());
        let (kernel, grid) =
            (self.0.kernel(&format!("add<{}>", T::NAME))?, Grid::cover(to.extent(), [4, 4]));
        let args = (
            image(from.pitch_bytes(), from.extent(), from),
            image(to.pitch_bytes(), to.extent(), to),
        );
        // SAFETY: the kernel keeps within both extents, and writes only `to`.
        unsafe { kernel.launch(stream, grid, args) }
    }

    /// A mirror image of a whole array.
    pub fn mirror<T: Pixel>(
        &self,
        stream: &Stream,
        from: &impl AsRegion<2, Element = T>,
    ) -> Result<Image<T>> {
        let texture = from.as_region().texture(Sampler::point())?;
        let [width, height, _] = texture.extent();
        let mut to = Pitched::<T, 2>::zeroed(stream, [width, height])?;
        let (kernel, grid) =
            (self.0.kernel(&format!("fetch<{}>", T::NAME))?, Grid::cover(to.extent(), [4, 4]));
        let args = (
            StructArg::new((true, &texture, width as i32)),
            image(to.pitch_bytes(), to.extent(), &mut to),
        );
        // SAFETY: the kernel keeps within the extent of `to`, and writes nothing else.
        unsafe { kernel.launch(stream, grid, args) }?;
        Ok(Image(to))
    }
}
