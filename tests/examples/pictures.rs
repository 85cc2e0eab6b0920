//! `convolve`, fed with files as people really have them.

use std::io::Cursor;
use std::path::Path;

use image::codecs::jpeg::JpegEncoder;
use image::{ColorType, DynamicImage, ImageEncoder, ImageFormat, Rgba, RgbaImage};

use crate::support::{Outcome, Rig};

#[path = "../../examples/convolve/main.rs"]
mod convolve;

fn run(input: &Path, output: &Path) -> Outcome {
    convolve::convolve(&Rig::new().stream, Some(input), output)
}

/// Blurs a file that holds `bytes`. A failure must name the file, and leave the output alone.
fn blur(bytes: &[u8]) -> Result<DynamicImage, String> {
    let folder = tempfile::tempdir().unwrap();
    let [input, output] = ["my café.dat", "out.png"].map(|name| folder.path().join(name));
    std::fs::write(&input, bytes).unwrap();
    std::fs::write(&output, "earlier").unwrap();
    if let Err(error) = run(&input, &output) {
        assert!(error.to_string().contains("my café.dat"), "{error}");
        assert_eq!(std::fs::read(&output).unwrap(), b"earlier");
        return Err(error.to_string().to_lowercase());
    }
    Ok(image::open(output).unwrap())
}

fn noise(width: u32, height: u32) -> DynamicImage {
    let mut random = fastrand::Rng::with_seed(1);
    RgbaImage::from_fn(width, height, |_, _| Rgba(random.u32(..).to_le_bytes())).into()
}

fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn png(image: impl Into<DynamicImage>) -> Vec<u8> {
    encode(image, ImageFormat::Png)
}

#[test]
fn the_result_has_the_channels_of_the_input() {
    let image = noise(21, 13);
    for (bytes, colour) in [
        (png(image.to_luma8()), ColorType::L8),
        (png(image.to_luma16()), ColorType::L8),
        (png(image.to_luma_alpha8()), ColorType::La8),
        (png(image.to_rgb8()), ColorType::Rgb8),
        (png(image.to_rgba8()), ColorType::Rgba8),
        (encode(image.to_luma8(), ImageFormat::Jpeg), ColorType::L8),
        (encode(image.to_rgb8(), ImageFormat::Jpeg), ColorType::Rgb8),
    ] {
        let blurred = blur(&bytes).unwrap();
        assert_eq!(blurred.color(), colour);
        assert_eq!([blurred.width(), blurred.height()], [21, 13]);
        let spread = |image: DynamicImage| {
            let grey = image.into_luma8();
            grey.iter().max().unwrap() - grey.iter().min().unwrap()
        };
        assert!(spread(blurred) < spread(image.clone()) / 2);
    }
}

#[test]
fn a_plain_picture_of_any_size_stays_as_it_is() {
    for [width, height] in [[1, 1], [1, 40], [40, 1]] {
        let plain = RgbaImage::from_pixel(width, height, Rgba([0, 77, 255, 128]));
        assert_eq!(blur(&png(plain.clone())).unwrap().into_rgba8(), plain);
    }
}

#[test]
fn a_photograph_is_turned_upright() {
    let image = noise(24, 9).into_rgb8();
    // One tag: orientation 6, which is a quarter turn clockwise.
    let exif = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    let mut tagged = Vec::new();
    let mut encoder = JpegEncoder::new(&mut tagged);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    image.write_with_encoder(encoder).unwrap();

    let upright = image::load_from_memory(&tagged).unwrap().rotate90();
    assert_eq!(upright.width(), 9);
    assert_eq!(blur(&tagged).unwrap(), blur(&png(upright)).unwrap());
}

#[test]
fn padding_and_trailers_in_a_jpeg_change_nothing() {
    let clean = encode(noise(24, 9).into_rgb8(), ImageFormat::Jpeg);
    let tables = clean.windows(2).position(|pair| pair == [0xff, 0xdb]);
    let (before, after) = clean.split_at(tables.unwrap());
    let untidy = [before, &[0; 6], after, b"a maker's trailer"].concat();
    assert_eq!(blur(&untidy).unwrap(), blur(&clean).unwrap());
}

#[test]
fn a_damaged_file_is_refused_with_the_cause() {
    let image = noise(64, 48).into_rgb8();
    let (png, jpeg) = (png(image.clone()), encode(image, ImageFormat::Jpeg));
    let mut flipped = png.clone();
    flipped[png.len() / 2] ^= 1;
    for (bytes, cause) in [
        (&[][..], "empty"),
        (b"no picture", "format"),
        (&png[..20], "end of file"),
        (&png[..png.len() / 2], "end of file"),
        (&flipped, "crc"),
        (&jpeg[..30], "cut short"),
        (&jpeg[..jpeg.len() * 3 / 4], "cut short"),
    ] {
        let error = blur(bytes).unwrap_err();
        assert!(error.contains(cause), "{cause:?} is not in: {error}");
    }
}

#[test]
fn a_header_that_claims_too_many_pixels_is_refused() {
    let mut jpeg = encode(noise(8, 8).into_rgb8(), ImageFormat::Jpeg);
    let frame = jpeg.windows(2).position(|pair| pair == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].fill(0xf0);
    let error = blur(&jpeg).unwrap_err();
    assert!(error.contains("61680 x 61680 is more than"), "{error}");
}

#[test]
fn a_missing_file_or_folder_is_named() -> Outcome {
    let folder = tempfile::tempdir()?;
    let [present, absent] = ["in.png", "absent/x.png"].map(|name| folder.path().join(name));
    std::fs::write(&present, png(noise(3, 2)))?;
    let cause = std::fs::read(&absent).unwrap_err();
    for (verb, outcome) in [("read", run(&absent, &present)), ("write", run(&present, &absent))] {
        let expected = format!("cannot {verb} {}: {cause}", absent.display());
        assert_eq!(outcome.unwrap_err().to_string(), expected);
    }
    Ok(())
}
