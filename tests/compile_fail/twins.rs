//! Right code, with the mistakes that must not compile in its place.

use cuda_tex::*;

fn stream() -> Result<Stream> {
    fake::Gpu::new().context()?.stream()
}

#[test]
fn copies() -> Result<()> {
    let stream = &stream()?;
    let mut array = Array::<[u8; 4], 1>::zeroed(stream, [2])?;
    let mut buffer = Buffer::<[u8; 4]>::zeroed(stream, 2)?;
    let host = &mut HostView::new(&[[7_u8; 4]; 2], [2])?;
    // Not: stream.copy(&array, host)?;
    // Error: E0277 | HostView | Destination
    stream.copy(host, &mut array)?;
    // Not: stream.copy(&mut buffer, &array)?;
    // Error: E0308 | mutability
    stream.copy(&array, &mut buffer)?;
    // Not: stream.copy(&[0.5_f32; 2], &mut array)?;
    // Error: E0271 | f32 | [u8; 4]
    stream.copy(&[[8_u8; 4]; 2], &mut array)?;
    // Not: array.write(stream, &[0.5_f32; 2])?;
    // Error: E0308 | f32 | [u8; 4]
    array.write(stream, &[[9_u8; 4]; 2])?;
    // Not: stream.copy(&buffer.slice(..1)?, &mut buffer.slice_mut(1..)?)?;
    // Error: E0502
    buffer.copy_within(stream, [0], [1], [1])?;
    assert_eq!(buffer.to_vec(stream)?, [[7; 4]; 2]);
    Ok(())
}

#[test]
fn a_shared_source_cannot_be_made_a_destination() -> Result<()> {
    trait Shared: Source<Element = u8> {}
    // Not: impl Destination for dyn Shared {}
    // Error: E0046 | place_mut
    impl Shared for [u8; 2] {}
    let (stream, source): (_, &dyn Shared) = (&stream()?, &[7; 2]);
    let mut buffer = Buffer::<u8>::zeroed(stream, 2)?;
    stream.copy(source, &mut buffer)?;
    assert_eq!(buffer.to_vec(stream)?, [7; 2]);
    Ok(())
}

#[test]
fn elements() -> Result<()> {
    #[derive(Clone, Copy)]
    // Not: #[repr(C, align(512))]
    // Error: E0080 | pinned memory is aligned to 256 bytes
    #[repr(C, align(256))]
    struct Page([u8; 512]);
    #[derive(Clone, Copy)]
    #[repr(C)]
    struct Complex([f32; 2]);
    macro_rules! plain {
        ($($type:ty),*) => {$(
            // SAFETY: it is only numbers, with no padding.
            unsafe impl Zeroable for $type {}
            // SAFETY: as above.
            unsafe impl Pod for $type {}
        )*};
    }
    plain!(Page, Complex, Colour);
    #[derive(Clone, Copy)]
    #[repr(C)]
    struct Colour([u8; CHANNELS]);
    // Not: const CHANNELS: usize = 3;
    // Error: E0080 | a texel has 1, 2 or 4 channels
    const CHANNELS: usize = 4;
    impl Texel for Colour {
        const FORMAT: Format = {
            let mut format = u8::FORMAT;
            format.channels = CHANNELS;
            format
        };
    }
    impl Texel for Complex {
        // Not: const FORMAT: Format = f32::FORMAT;
        // Error: E0080 | a texel has its format's size
        const FORMAT: Format = <[f32; 2]>::FORMAT;
    }

    let (stream, rgb) = (&stream()?, [[1_u8, 2, 3]; 4]);
    Pinned::<Page>::zeroed(stream.context(), 1)?;
    Array::<Complex, 1>::zeroed(stream, [4])?;
    Array::<Colour, 1>::zeroed(stream, [4])?;
    // Not: Buffer::<()>::zeroed(stream, 4)?;
    // Error: E0080 | an element takes at least one byte
    Buffer::<[u8; 3]>::zeroed(stream, 4)?;
    // Not: Buffer::<bool>::zeroed(stream, 4)?;
    // Error: bool | Pod
    Buffer::<u8>::zeroed(stream, 4)?;
    // Not: let image = Array::from_slice(stream, [2, 2], &rgb)?;
    // Error: `[u8; 3]` is not a texel | rgb_to_rgba
    let image = Array::from_slice(stream, [2, 2], &rgb_to_rgba(rgb, 255))?;
    assert_eq!(size_of_val(&image.to_vec(stream)?[..]), 16);
    Ok(())
}

/// The mistakes are compiled with no dependency but `cuda_tex`.
#[test]
fn derives() -> Result<()> {
    #[derive(Clone, Copy, Debug, Default, PartialEq, cuda_tex::Pod, cuda_tex::Zeroable)]
    // Not: #[repr(align(4))]
    // Error: Pod requires the type to be #[repr(C)]
    #[repr(C)]
    struct Ray {
        // Not: depth: u8,
        // Error: padding
        depth: u32,
        // Not: hit: char,
        // Error: char | Pod
        hit: u32,
    }
    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(transparent)]
    struct Metres<T>(T);
    #[derive(Debug, Default, PartialEq, Zeroable)]
    #[repr(u8)]
    enum Mode {
        #[default]
        // Not: Off = 1,
        // Error: variant's discriminant is 0
        Off = 0,
    }

    let stream = &stream()?;
    // Not: Buffer::<Metres<bool>>::zeroed(stream, 1)?;
    // Error: bool | Pod
    Buffer::<Metres<f32>>::zeroed(stream, 1)?;
    assert_eq!(Buffer::<Ray>::zeroed(stream, 1)?.to_vec(stream)?, [Ray::default()]);
    assert_eq!(<Mode as Zeroable>::zeroed(), Mode::Off);
    Ok(())
}

#[test]
fn generic_memory() -> Result<()> {
    struct Wrapper(Buffer<u8>);
    impl AsView<1> for Wrapper {
        type Element = u8;
        fn as_view(&self) -> View<'_, u8, 1> {
            self.0.as_view()
        }
    }
    let (stream, mut rgb) = (&stream()?, [[1_u8, 2, 3]]);
    let mut wrapper = Wrapper(Buffer::zeroed(stream, 4)?);
    let source = HostView::new(&rgb, [1])?.with_alpha(4);
    // Not: stream.copy(&source, &mut wrapper.as_view().cast()?)?;
    // Error: E0277 | View | Destination
    stream.copy(&source, &mut wrapper.0.cast_mut()?)?;
    let (words, mut to) =
        (wrapper.0.cast::<[u8; 4]>()?, HostViewMut::new(&mut rgb, [1])?.flipped(0));
    // Not: stream.copy(&words, &mut to)?;
    // Error: E0271 | [u8; 3] | [u8; 4]
    stream.copy(&words, &mut to.region_mut([0], [1])?.without_alpha())?;
    // Not: wrapper.0.fill(stream, 0)?; words.to_vec(stream)?;
    // Error: E0502 | `wrapper.0`
    assert_eq!(words.to_vec(stream)?, [[1, 2, 3, 4]]);
    assert_eq!(wrapper.as_view().len(), 4);
    Ok(())
}

#[test]
fn shapes() -> Result<()> {
    let stream = &stream()?;
    // Not: HostView::new(&[0_u8], [])?;
    // Error: E0080 | 1, 2 or 3 axes
    HostView::new(&[0_u8], [1])?;
    // Not: Pitched::<u8, 4>::zeroed(stream, [2; 4])?;
    // Error: E0080 | 1, 2 or 3 axes
    Pitched::<u8, 3>::zeroed(stream, [2; 3])?;
    // Not: Array::<u8, 0>::zeroed(stream, [])?;
    // Error: E0080 | an array has 1, 2 or 3 axes
    Array::<u8, 1>::zeroed(stream, [2])?;
    // Not: Array::<u8, 4>::zeroed(stream, [2; 4])?;
    // Error: E0080 | an array has 1, 2 or 3 axes
    Array::<u8, 3>::zeroed(stream, [2; 3])?;
    // Not: LayeredArray::<u8, 1>::zeroed(stream, [4])?;
    // Error: E0080 | [width, layers] or [width, height, layers]
    LayeredArray::<u8, 2>::zeroed(stream, [4, 1])?;
    // Not: Mipmapped::<LayeredArray<u8, 4>>::zeroed(stream, [2; 4], 1)?;
    // Error: E0080 | [width, layers] or [width, height, layers]
    Mipmapped::<LayeredArray<u8, 3>>::zeroed(stream, [2; 3], 1)?;
    // Not: Cubemap::<u8>::zeroed(stream, [4, 2])?;
    // Error: E0308 | expected `usize`
    Cubemap::<u8>::zeroed(stream, 4)?;
    // Not: LayeredCubemap::<u8>::zeroed(stream, [4, 4, 7])?;
    // Error: E0308
    LayeredCubemap::<u8>::zeroed(stream, [4, 7])?;
    // Not: Pitched::<u8, 3>::zeroed(stream, [4; 3])?.texture(Sampler::point())?;
    // Error: E0599 | `texture`
    Pitched::<u8, 2>::zeroed(stream, [4; 2])?.texture(Sampler::point())?;
    let array = Array::<u8, 2>::zeroed(stream, [4, 4])?;
    // Not: let part = array.region([1], [3, 2])?;
    // Error: E0308
    let part = array.region([1, 0], [3, 2])?;
    assert_eq!(part.extent(), [3, 2]);
    Ok(())
}

#[test]
fn launches() -> Result<()> {
    let stream = &stream()?;
    let ptx = ".version 8.0 .target sm_50 .entry k(.param .u64 a) {}";
    let kernel = stream.context().load_ptx(ptx)?.kernel("k")?;
    let (grid, host) = (Grid::new([0], [1]), [0.5_f32; 4]);
    let array = Array::from_slice(stream, [4], &host)?;
    let (texture, buffer) = (array.texture(Sampler::point())?, Buffer::from_slice(stream, &host)?);
    // SAFETY: the grid is empty, and the new buffer is never read.
    // Not: {
    // Error: E0133 | launch | uninit
    unsafe {
        // Not: kernel.launch(stream, grid, (&array,))?;
        // Error: cannot be passed to a kernel | an array has no address
        kernel.launch(stream, grid, (&texture,))?;
        // Not: kernel.launch(stream, grid, (&host[..],))?;
        // Error: `&[f32]` cannot be passed to a kernel
        kernel.launch(stream, grid, (&buffer,))?;
        // Not: kernel.launch(stream, grid, (host.as_ptr(),))?;
        // Error: `*const f32` cannot be passed to a kernel
        kernel.launch(stream, grid, (buffer.raw(),))?;
        // Not: kernel.launch(stream, grid, &buffer)?;
        // Error: is not a list of kernel arguments
        kernel.launch(stream, grid, (&buffer,))?;
        Buffer::<u8>::uninit(stream, 4).map(drop)
    }
}

#[test]
fn borrows() -> Result<()> {
    let stream = &stream()?;
    let mut mipmap = Mipmapped::<Array<u8, 1>>::zeroed(stream, [4], 2)?;
    // Not: mipmap.level(1)?.surface()?;
    // Error: E0599 | `surface`
    mipmap.level_mut(1)?.surface()?;

    let mut buffer = Buffer::<u8>::zeroed(stream, 4)?;
    // Not: buffer.slice(..2)?.fill(stream, 1)?;
    // Error: E0599 | `fill`
    buffer.slice_mut(..2)?.fill(stream, 1)?;
    // Not: stream.copy(&[2_u8], &mut buffer.slice(..1)?)?;
    // Error: E0277 | View | Destination
    stream.copy(&[2_u8], &mut buffer.slice_mut(..1)?)?;
    let view = buffer.slice(..3)?;
    // Not: drop(buffer); view.to_vec(stream)?;
    // Error: E0505 | `buffer`
    assert_eq!(view.to_vec(stream)?, [2, 1, 0]);

    let data = Vec::from([3_u8; 4]);
    let host = HostView::new(&data, [4])?;
    // Not: drop(data); stream.copy(&host, &mut buffer)?;
    // Error: E0505 | `data`
    stream.copy(&host, &mut buffer)?;

    let mut pinned = Pinned::<u8>::zeroed(stream.context(), 4)?;
    let guard = pinned.lock()?;
    let slice: &[u8] = &guard;
    // Not: drop(guard); assert_eq!(slice, [0; 4]); let guard = ();
    // Error: E0505 | `guard`
    assert_eq!(slice, [0; 4]);
    // Not: let _held = &guard;
    // Error: E0502 | `pinned`
    drop(guard);
    stream.copy(&buffer, &mut pinned)?;
    assert_eq!(*pinned.lock()?, [3; 4]);
    Ok(())
}
