//! Host views of `image`'s buffers and `ndarray`'s arrays.

mod support;

use cuda_tex::{Array, Buffer, Error, HostView, HostViewMut, Pitched, rgb_to_rgba};
use image::flat::{FlatSamples, SampleLayout};
use image::{GrayImage, ImageBuffer, Luma, LumaA, Rgb, RgbImage, Rgba, RgbaImage};
use ndarray::{Array1, Array2, Array3, Array4, ArrayView2, Axis, ShapeBuilder, Slice, s};
use support::{Outcome, Rig, refused};

fn table(height: usize, width: usize) -> Array2<i32> {
    Array2::from_shape_fn((height, width), |(y, x)| (y * width + x) as i32)
}

fn volume(shape: [usize; 3]) -> Array3<i32> {
    Array3::from_shape_fn(shape, |(z, y, x)| (10_000 * z + 100 * y + x) as i32)
}

fn elements<T: cuda_tex::Pod, const N: usize>(view: HostView<'_, T, N>) -> Vec<T> {
    view.rows().flatten().collect()
}

#[test]
fn the_last_axis_is_the_width() -> Outcome {
    let rig = Rig::new();
    let data = volume([2, 3, 5]);
    let view = HostView::from_ndarray(&data)?;
    assert_eq!(view.extent(), [5, 3, 2]);
    let mut array = Array::zeroed(&rig.stream, view.extent())?;
    rig.stream.copy(&view, &mut array)?;
    assert_eq!(array.region([4, 2, 1], [1; 3])?.to_vec(&rig.stream)?, [10_204]);

    let mut line = Array1::zeros(5);
    let row = array.region([0, 1, 0], [5, 1, 1])?;
    rig.stream.copy(&row, &mut HostViewMut::from_ndarray(&mut line)?)?;
    assert_eq!(line, data.slice(s![0, 1, ..]));
    Ok(())
}

#[test]
fn an_axis_of_channels_makes_texels() -> Outcome {
    let rig = Rig::new();
    let data = volume([3, 7, 4]);
    let mut array = Array::<[i32; 4], 2>::zeroed(&rig.stream, [5, 3])?;
    let columns = HostView::from_ndarray_channels(data.slice(s![.., 2.., ..]))?;
    rig.stream.copy(&columns, &mut array)?;
    assert_eq!(array.to_vec(&rig.stream)?[5], [10_200, 10_201, 10_202, 10_203]);

    let mut back = Array4::zeros((1, 3, 5, 4));
    rig.stream.copy(&array, &mut HostViewMut::from_ndarray_channels(&mut back)?)?;
    assert_eq!(back.index_axis(Axis(0), 0), data.slice(s![.., 2.., ..]));

    let pairs = |view| HostView::<[i32; 2], 2>::from_ndarray_channels(view);
    refused(pairs(data.view()), &["[3, 7, 4]", "channels"]);
    assert_eq!(
        elements(pairs(data.slice(s![2.., 5.., ..;-2]))?),
        [[20_503, 20_501], [20_603, 20_601]]
    );
    let planar = volume([2, 1, 2]);
    assert_eq!(
        elements(pairs(planar.view().permuted_axes([1, 2, 0]))?),
        [[0, 10_000], [1, 10_001]]
    );
    Ok(())
}

#[test]
fn any_layout_is_copied_in_logical_order() -> Outcome {
    let Rig { stream, .. } = &Rig::new();
    // The larger is rearranged on the device.
    for (height, width) in [(3, 5), if cfg!(miri) { (2, 2) } else { (301, 203) }] {
        let (data, row) = (table(height, width), table(1, width));
        let windows = (height, width - 1).strides((2, 1));
        let fortran = Array2::from_shape_fn((height, width).f(), |at| data[at]);
        for view in [
            data.t(),
            fortran.view(),
            fortran.slice(s![..;-2, 1..]),
            data.slice(s![..;-1, ..]),
            data.slice(s![.., ..;-1]),
            data.slice(s![.., ..;2]),
            row.broadcast((height, width)).unwrap(),
            row.t().broadcast((width, height)).unwrap(),
            ArrayView2::from_shape(windows, data.as_slice().unwrap())?,
        ] {
            let image = Array::from_view(stream, HostView::from_ndarray(view)?)?;
            assert!(image.to_vec(stream)?.iter().eq(view), "{:?}", view.strides());
            let mut back = Array2::zeros(view.dim().f());
            stream.copy(&image, &mut HostViewMut::from_ndarray(&mut back)?)?;
            assert_eq!(back, view);
        }
    }
    Ok(())
}

#[test]
fn an_array_of_any_dimensions_must_have_the_views() -> Outcome {
    let data = table(2, 3).into_dyn();
    assert_eq!(HostView::<_, 2>::from_ndarray(&data)?.extent(), [3, 2]);
    assert_eq!(elements(HostView::<_, 1>::from_ndarray_channels(&data)?), [[0, 1, 2], [3, 4, 5]]);
    let error = refused(HostView::<_, 3>::from_ndarray(&data), &["[2, 3]", "3 axes"]);
    assert!(matches!(error, Error::Axes { axes: 3, channels: None, .. }));
    Ok(())
}

/// Cuts, steps, reverses and turns a volume at random. It is read and written exactly.
#[test]
fn no_slice_is_misread() -> Outcome {
    let rig = Rig::new();
    let mut random = fastrand::Rng::with_seed(9);
    for _ in 0..if cfg!(miri) { 8 } else { 2000 } {
        let (shape, plain) = ([(); 3].map(|()| random.usize(1..7)), random.bool());
        let cuts = shape.map(|side| {
            let step = if plain { 1 } else { [1, 1, 1, 2, 3, -1][random.usize(..6)] };
            let start = random.usize(..=side / 2);
            Slice::from(start..random.usize((start + side / 2)..=side)).step_by(step)
        });
        let mut order = [0, 1, 2];
        if !plain && random.bool() {
            random.shuffle(&mut order);
        }
        let cut = |axis: ndarray::AxisDescription| cuts[axis.axis.index()];
        let (mut data, mut expected) = (volume(shape), volume(shape));
        let part = data.slice_each_axis(cut).permuted_axes(order);
        let view = HostView::from_ndarray(part)?;
        let values = Vec::from_iter(part.iter().copied());
        assert_eq!(elements(view), values, "{part:?}");

        let extent = view.extent();
        let mut buffer = Buffer::zeroed(&rig.stream, values.len())?;
        rig.stream.copy(&view, &mut buffer.view_mut(extent)?)?;
        assert_eq!(buffer.to_vec(&rig.stream)?, values, "{part:?}");

        buffer.write(&rig.stream, &Vec::from_iter(values.iter().map(|value| !value)))?;
        let part = data.slice_each_axis_mut(cut).permuted_axes(order);
        rig.stream.copy(&buffer.view(extent)?, &mut HostViewMut::from_ndarray(part)?)?;
        expected.slice_each_axis_mut(cut).mapv_inplace(|value| !value);
        assert_eq!(data, expected);
    }
    Ok(())
}

/// The gaps of each half are the other half, which another thread is writing meanwhile.
#[test]
fn two_threads_fill_the_left_and_right_of_one_array() -> Outcome {
    let rig = Rig::new();
    let (height, width) = if cfg!(miri) { (5, 7) } else { (701, 1001) };
    let (source, mut data) = (table(height, width), Array2::zeros((height, width)));
    let mut rows = Pitched::zeroed(&rig.stream, [width, height])?;
    rig.stream.copy(&HostView::from_ndarray(&source)?, &mut rows)?;

    let (left, right) = data.view_mut().split_at(Axis(1), width / 3);
    let halves = [(0, left), (width / 3, right)];
    std::thread::scope(|scope| {
        for (x, half) in halves {
            let mut to = HostViewMut::from_ndarray(half).unwrap();
            let (rows, stream) = (&rows, rig.context.stream().unwrap());
            scope.spawn(move || {
                let from = rows.region([x, 0], to.extent()).unwrap();
                stream.copy(&from, &mut to).unwrap();
            });
        }
    });
    assert!(data == source);
    Ok(())
}

#[test]
fn an_image_goes_through_an_array() -> Outcome {
    let rig = Rig::new();
    let photo = RgbaImage::from_fn(7, 3, |x, y| Rgba([x as u8, y as u8, 9, 255]));
    let view = HostView::from_image(&photo)?;
    let mut array = Array::zeroed(&rig.stream, view.extent())?;
    rig.stream.copy(&view, &mut array)?;

    let mut canvas = RgbaImage::new(9, 5);
    let mut expected = canvas.clone();
    let mut whole = HostViewMut::from_image(&mut canvas)?;
    rig.stream.copy(&array, &mut whole.region_mut([2, 1], [7, 3])?)?;
    image::imageops::replace(&mut expected, &photo, 2, 1);
    assert_eq!(canvas, expected);
    Ok(())
}

#[test]
fn an_rgb_image_goes_through_an_array_of_four_channels() -> Outcome {
    let rig = Rig::new();
    let photo = RgbImage::from_fn(7, 3, |x, y| Rgb([x as u8, y as u8, 9]));
    let view = HostView::from_image(&photo)?.with_alpha(255).cast::<cuda_tex::UChar4>()?;
    let array = Array::from_view(&rig.stream, view)?;
    assert_eq!(<[u8; 4]>::from(array.to_vec(&rig.stream)?[8]), [1, 1, 9, 255]);
    let mut back = RgbImage::new(7, 3);
    rig.stream.copy(
        &array,
        &mut HostViewMut::from_image(&mut back)?.without_alpha().cast()?.flipped(1),
    )?;
    assert_eq!(back, image::imageops::flip_vertical(&photo));
    Ok(())
}

/// Each thread's gaps are the other's columns.
#[test]
fn two_threads_fill_alternate_columns_of_one_array() -> Outcome {
    let rig = Rig::new();
    let (height, width) = if cfg!(miri) { (5, 4) } else { (301, 250) };
    let source = Array::from_view(&rig.stream, HostView::from_ndarray(&table(height, width))?)?;
    let mut data = Array2::zeros((height, 2 * width));
    let (even, odd) = data.multi_slice_mut((s![.., ..;2], s![.., 1..;-2]));
    std::thread::scope(|scope| {
        for half in [even, odd] {
            let (source, stream) = (&source, rig.context.stream().unwrap());
            scope.spawn(move || {
                stream.copy(source, &mut HostViewMut::from_ndarray(half).unwrap()).unwrap()
            });
        }
    });
    assert!(
        data.slice(s![.., ..;2]) == table(height, width)
            && data.slice(s![.., 1..;-2]) == table(height, width)
    );
    Ok(())
}

#[test]
fn each_pixel_type_has_its_element() -> Outcome {
    let grey = GrayImage::from_fn(3, 1, |x, _| Luma([x as u8]));
    assert_eq!(elements(HostView::from_image(&grey)?), [0u8, 1, 2]);
    let rgb = RgbImage::from_pixel(1, 1, Rgb([1, 2, 3]));
    let padded = rgb_to_rgba(HostView::from_image(&rgb)?.rows().flatten(), 4);
    assert_eq!(padded, [[1u8, 2, 3, 4]]);
    let floats = ImageBuffer::from_pixel(1, 2, Rgba([0.5f32; 4]));
    assert_eq!(elements(HostView::from_image(&floats)?), [[0.5; 4]; 2]);
    assert_eq!(HostView::from_image(&GrayImage::new(0, 3))?.extent(), [0, 3]);

    // A borrowed container, with samples to spare.
    let spare = ImageBuffer::<LumaA<u16>, _>::from_raw(1, 2, &[1, 2, 3, 4, 5][..]).unwrap();
    assert_eq!(elements(HostView::from_image(&spare)?), [[1u16, 2], [3, 4]]);
    Ok(())
}

#[test]
fn samples_carry_their_strides() -> Outcome {
    /// 2 x 2 pixels of two channels.
    fn flat<B>(samples: B, [channel, column, row]: [usize; 3]) -> FlatSamples<B> {
        let mut layout = SampleLayout::row_major_packed(2, 2, 2);
        (layout.channel_stride, layout.width_stride, layout.height_stride) = (channel, column, row);
        FlatSamples { samples, layout, color_hint: None }
    }
    let rig = Rig::new();
    let data = [1u16, 2, 3, 4, 99, 5, 6, 7, 8];
    let view = |strides| HostView::<[u16; 2], 2>::from_samples(flat(&data[..], strides));
    let mut array = Array::zeroed(&rig.stream, [2, 2])?;
    rig.stream.copy(&view([1, 2, 5])?, &mut array)?;
    let mut back = [0; 10];
    let mut to = HostViewMut::from_samples(flat(&mut back[..], [1, 2, 6]))?;
    rig.stream.copy(&array, &mut to)?;
    assert_eq!(back, [1, 2, 3, 4, 0, 0, 5, 6, 7, 8]);

    refused(view([1, 2, 6]), &["needs 20 bytes", "has 18"]);
    refused(view([1, 2, usize::MAX]), &["has 18"]);
    assert_eq!(elements(view([1, 2, 3])?), [[1, 2], [3, 4], [4, 99], [5, 6]]);
    assert_eq!(elements(view([4, 1, 2])?), [[1, 99], [2, 5], [3, 6], [4, 7]]);
    assert_eq!(elements(view([1, 4, 2])?), [[1, 2], [99, 5], [3, 4], [6, 7]]);
    refused(
        HostViewMut::<[u16; 2], 2>::from_samples(flat(&mut back[..], [1, 2, 3])),
        &["overlaps itself"],
    );
    let grey = GrayImage::new(4, 1);
    refused(
        HostView::<[u8; 4], 2>::from_samples(grey.as_flat_samples()),
        &["[1, 4, 1]", "channels"],
    );
    Ok(())
}
