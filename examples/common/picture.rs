//! Pictures in and out.

use std::io::Cursor;
use std::path::Path;

use cuda_tex::HostView;
use image::{ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader, Rgba, RgbaImage};

use super::{Outcome, Texels, Value, scenery};

/// A gigapixel. A damaged header could otherwise ask for any amount of memory.
const MOST_PIXELS: u64 = 1 << 30;

/// Eight-bit RGB or RGBA pixels, and the channels that they came with.
pub struct Picture {
    image: DynamicImage,
    colour: ColorType,
}

/// Rings on a chequered ground, with odd and unequal sides.
pub fn draw() -> Picture {
    let rgba = RgbaImage::from_fn(451, 301, |x, y| {
        let ring = (x as f32 - 225.0).hypot(y as f32 - 150.0) as u32 / 20;
        match (ring, (x / 30 + y / 30) % 2) {
            (0 | 2 | 4, _) => Rgba([230, 60 + 30 * ring as u8, 40, 255]),
            (_, 0) => Rgba([245, 245, 235, 255]),
            _ => Rgba([20, 50, 110, 255]),
        }
    });
    Picture { image: DynamicImage::from(rgba).into_rgb8().into(), colour: ColorType::Rgb8 }
}

/// Reads a PNG or JPEG, whatever its name, and turns it upright.
pub fn read(path: &Path) -> Outcome<Picture> {
    let decode = || -> Outcome<Picture> {
        let bytes = std::fs::read(path)?;
        if bytes.is_empty() {
            return Err("the file is empty".into());
        }
        if image::guess_format(&bytes)? == ImageFormat::Jpeg {
            require_whole_jpeg(&bytes)?;
        }
        let mut decoder =
            ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
        let (width, height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > MOST_PIXELS {
            return Err(format!("{width} x {height} is more than {MOST_PIXELS} pixels").into());
        }
        let orientation = decoder.orientation()?;
        let mut image = DynamicImage::from_decoder(decoder)?;
        image.apply_orientation(orientation);
        let colour = image.color();
        let image =
            if colour.has_alpha() { image.into_rgba8().into() } else { image.into_rgb8().into() };
        Ok(Picture { image, colour })
    };
    decode().map_err(|error| format!("cannot read {}: {error}", path.display()).into())
}

/// `image` paints the missing part of a damaged JPEG grey. Its decoder's strict mode reports it.
fn require_whole_jpeg(bytes: &[u8]) -> Outcome<()> {
    use zune_jpeg::zune_core::{bytestream::ZCursor, options::DecoderOptions};
    let options = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(1 << 16)
        .set_max_height(1 << 16);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    let damaged = |error| format!("the JPEG is damaged or cut short: {error}");
    decoder.decode_headers().map_err(damaged)?;
    // Strict only from here on: some cameras pad between headers, which loses nothing.
    decoder.set_options(options.set_strict_mode(true));
    // A picture that is too large is refused by the caller, without being decoded.
    if decoder.dimensions().is_some_and(|(width, height)| (width * height) as u64 <= MOST_PIXELS) {
        decoder.decode().map_err(damaged)?;
    }
    Ok(())
}

impl<T: Value> From<&Texels<T, 2>> for Picture {
    fn from(texels: &Texels<T, 2>) -> Self {
        let [width, height] = texels.extent.map(|side| side as u32);
        let texel = |x, y| texels.values[(y * width + x) as usize].colour();
        Self {
            image: RgbaImage::from_fn(width, height, |x, y| Rgba(scenery::bytes(texel(x, y))))
                .into(),
            colour: ColorType::Rgba8,
        }
    }
}

impl Picture {
    /// The pixels where they lie, with the fourth channel that an array needs.
    pub fn view(&self) -> Outcome<HostView<'_, [u8; 4], 2>> {
        Ok(match &self.image {
            DynamicImage::ImageRgb8(rgb) => HostView::from_image(rgb)?.with_alpha(255),
            other => HostView::from_image(other.as_rgba8().ok_or("it has 8-bit channels")?)?,
        })
    }

    /// A picture of the same size and channels, from the bytes of RGBA pixels.
    pub fn with_pixels(&self, rgba: Vec<u8>) -> Outcome<Self> {
        let image = RgbaImage::from_raw(self.image.width(), self.image.height(), rgba);
        Ok(Self { image: image.ok_or("there are too few pixels")?.into(), ..*self })
    }

    /// Writes a PNG with the channels that the picture came with.
    pub fn write(self, path: &Path) -> Outcome {
        let image = self.image;
        let image: DynamicImage = match (self.colour.has_color(), self.colour.has_alpha()) {
            (true, true) => image,
            (true, false) => image.into_rgb8().into(),
            (false, true) => image.into_luma_alpha8().into(),
            (false, false) => image.into_luma8().into(),
        };
        let saved = image.save_with_format(path, ImageFormat::Png);
        saved.map_err(|error| format!("cannot write {}: {error}", path.display()).into())
    }
}
