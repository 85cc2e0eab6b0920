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
    refused(pairs(data.slice(s![.., .., ..2])), &["side by side"]);
    refused(pairs(data.slice(s![.., ..1, ..;2])), &["side by side"]);
    let planar = volume([2, 3, 7]);
    refused(pairs(planar.view().permuted_axes([1, 2, 0])), &["planar"]);
    Ok(())
}

#[test]
fn a_layout_that_rows_cannot_express_is_refused() {
    let (data, row) = (table(3, 5), table(1, 5));
    let windows = ArrayView2::from_shape((3, 4).strides((2, 1)), data.as_slice().unwrap());
    let fortran = Array2::zeros((3, 5).f());
    for (view, parts) in [
        (data.t(), ["[5, 3]", "[1, 5]", "transposed"]),
        (fortran.view(), ["[3, 5]", "[1, 3]", "column-major"]),
        (data.slice(s![..;-1, ..]), ["[3, 5]", "[-5, 1]", "backwards"]),
        (data.slice(s![.., ..;-1]), ["[3, 5]", "[5, -1]", "backwards"]),
        (row.broadcast((3, 5)).unwrap(), ["[3, 5]", "[0, 1]", "broadcast"]),
        (data.slice(s![.., ..;2]), ["[3, 3]", "[5, 2]", "side by side"]),
        (windows.unwrap(), ["[3, 4]", "[2, 1]", "overlap"]),
    ] {
        let error = refused(HostView::from_ndarray(view), &parts);
        assert!(matches!(error, Error::Strides { shape, .. } if *shape == *view.shape()));
    }
    refused(HostView::from_ndarray(data.column(1)), &["side by side"]);
    let mut data = volume([2, 5, 3]);
    let alternate = data.slice_mut(s![.., ..3;2, ..]);
    refused(HostViewMut::from_ndarray(alternate), &["whole number of rows"]);
}

/// Cuts, steps, reverses and turns a volume at random. It is read and written exactly, or refused.
#[test]
fn no_slice_is_misread() -> Outcome {
    let rig = Rig::new();
    let mut random = fastrand::Rng::with_seed(9);
    let (rounds, mut stepped) = (if cfg!(miri) { 40 } else { 2000 }, 0);
    for _ in 0..rounds {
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
        let Ok(view) = HostView::from_ndarray(part) else {
            assert!(!plain, "{part:?}");
            continue;
        };
        stepped += usize::from(!plain);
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
    assert!(stepped > rounds / 20);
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
    refused(view([1, 2, 3]), &["overlap"]);
    refused(view([4, 1, 2]), &["planar"]);
    refused(view([1, 4, 2]), &["column-major"]);
    let grey = GrayImage::new(4, 1);
    refused(
        HostView::<[u8; 4], 2>::from_samples(grey.as_flat_samples()),
        &["[1, 4, 1]", "channels"],
    );
    Ok(())
}
