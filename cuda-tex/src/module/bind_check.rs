//! Whether a texture or a surface suits the global that it is to be bound to.

use super::ModuleError;
use crate::{Address, Encoding, Filter, Kind, Surface, Texture};
use cuda_ptx::reference::Reference;
use cuda_ptx::{Class, Element};

#[derive(Clone, Copy)]
pub(super) enum Bound<'a> {
    Texture(&'a Texture),
    Surface(&'a Surface),
}

/// The values of `cudaTextureType1D` and the rest, with the kinds that each can read.
const DIMENSIONS: [(u8, &str, &[Kind]); 7] = [
    (0x01, "1D", &[Kind::Array1D, Kind::Linear]),
    (0x02, "2D", &[Kind::Array2D, Kind::Pitched]),
    (0x03, "3D", &[Kind::Array3D]),
    (0x0c, "cubemap", &[Kind::Cubemap]),
    (0xf1, "layered 1D", &[Kind::Layered1D]),
    (0xf2, "layered 2D", &[Kind::Layered2D]),
    (0xfc, "layered cubemap", &[Kind::LayeredCubemap]),
];

/// In the order of `cudaTextureFilterMode`.
const FILTERS: [Filter; 2] = [Filter::Point, Filter::Linear];
/// In the order of `cudaTextureAddressMode`.
const ADDRESSES: [Address; 4] = [Address::Wrap, Address::Clamp, Address::Mirror, Address::Border];

/// How something was declared, and what it was given instead.
type Mismatch = (String, String);

fn require(holds: bool, mismatch: impl FnOnce() -> Mismatch) -> Result<(), Mismatch> {
    if holds { Ok(()) } else { Err(mismatch()) }
}

/// `declared` is `None` for a global that is no legacy reference.
pub(super) fn check(
    name: &str,
    declared: Option<Reference>,
    size_bytes: usize,
    bound: Option<Bound<'_>>,
) -> Result<(), ModuleError> {
    let verdict = match (declared, bound) {
        (None, _) => require(size_bytes == size_of::<u64>(), || {
            (
                format!("as {size_bytes} bytes of data"),
                "a handle, which needs a reference or a global of 8 bytes".into(),
            )
        }),
        (Some(_), None) => Ok(()),
        (Some(declared), Some(bound)) => match (declared.element, bound) {
            (Some(element), Bound::Texture(texture)) => check_axes(&declared, texture)
                .and_then(|()| check_texels(&declared, element, texture))
                .and_then(|()| {
                    let way =
                        "; if the host code changed that setting, take it out of the declaration";
                    check_sampler(&declared, texture)
                        .map_err(|(declared, given)| (declared, given + way))
                }),
            (None, Bound::Surface(surface)) => check_kind(&declared, surface.kind()),
            (Some(_), Bound::Surface(_)) => Err(("as a texture".into(), "a surface".into())),
            (None, Bound::Texture(_)) => Err(("as a surface".into(), "a texture".into())),
        },
    };
    verdict.map_err(|(declared, given)| ModuleError::Binding {
        name: name.to_owned(),
        declared,
        given,
    })
}

/// C made a 1D array as often by a height of 1 as by none, and `tex1D` reads the one row of either.
fn check_axes(declared: &Reference, texture: &Texture) -> Result<(), Mismatch> {
    let is_row = texture.kind() == Kind::Array2D && texture.shape.texels[1] == 1;
    if !is_row || declared.dimensions != DIMENSIONS[0].0 {
        return check_kind(declared, texture.kind());
    }
    let sampler = texture.sampler();
    require(sampler.filter == Filter::Point || sampler.address[1] != Address::Border, || {
        let given = "a 2D array whose one row would be blended with the border above it; make it an \
                     `Array<T, 1>`, of extent `[width]`";
        ("1D".into(), given.into())
    })
}

fn check_kind(declared: &Reference, kind: Kind) -> Result<(), Mismatch> {
    let known = DIMENSIONS.iter().find(|entry| entry.0 == declared.dimensions);
    let (_, name, kinds) = known.unwrap_or(&(0, "with unknown axes", &[]));
    require(kinds.contains(&kind), || ((*name).to_owned(), format!("a {kind}")))
}

fn check_texels(declared: &Reference, element: Element, texture: &Texture) -> Result<(), Mismatch> {
    let (format, sampler) = (texture.format(), texture.sampler());
    let (lanes, encoding) = (usize::from(element.lanes), format.encoding);
    let reads_floats = element.class == Class::Float || declared.unit_float;
    // An array has its own format, and reads 0 or 1 for a channel that it lacks. In C, linear memory
    // took its format from the declaration.
    let is_linear = matches!(texture.kind(), Kind::Linear | Kind::Pitched);
    let has_channels = |channels| channels == lanes || (channels < lanes && !is_linear);
    let same = match encoding {
        // The hardware widens halves, and decodes blocks, to floats.
        Encoding::F16 | Encoding::F32 => {
            element.class == Class::Float && has_channels(format.channels)
        }
        Encoding::F64 => {
            !reads_floats
                && (element.size_bytes, lanes) == (format.element_bytes(), 2 * format.channels)
        }
        _ if !encoding.is_integer() => {
            reads_floats && has_channels(format.channels.next_power_of_two())
        }
        _ => {
            // A sign changes what a unit float comes to, but not an integer's bits.
            let signed = matches!(encoding, Encoding::I8 | Encoding::I16 | Encoding::I32);
            element.class == Class::Integer
                && element.size_bytes * format.channels == format.element_bytes() * lanes
                && has_channels(format.channels)
                && (!declared.unit_float || signed == declared.signed)
        }
    };
    require(same, || {
        let letter = if element.class == Class::Float {
            'f'
        } else if declared.signed {
            'i'
        } else {
            'u'
        };
        let scalar = format!("{letter}{}", 8 * element.size_bytes / lanes.max(1));
        let texel = if lanes == 1 { scalar } else { format!("{lanes} x {scalar}") };
        let way = if is_linear {
            "; where C read the same bytes as that type, make the texture from a `cast`"
        } else {
            ""
        };
        (format!("with texels of {texel}"), format!("a texture of {format}{way}"))
    })?;
    require(
        !encoding.is_integer() || declared.unit_float == (sampler.unit_float || sampler.srgb),
        || {
            let (mode, has) = if declared.unit_float {
                ("NormalizedFloat", "without")
            } else {
                ("ElementType", "with")
            };
            (format!("with cudaReadMode{mode}"), format!("a sampler {has} `unit_float()`"))
        },
    )
}

/// Settings that the declaration leaves out were the host code's to choose, and so are the
/// sampler's.
fn check_sampler(declared: &Reference, texture: &Texture) -> Result<(), Mismatch> {
    let (kind, sampler) = (texture.kind(), texture.sampler());
    // A fetch by index uses no sampler, and a cubemap's direction has neither unit nor edge.
    if kind == Kind::Linear {
        return Ok(());
    }
    if let Some(&filter) = declared.filter.and_then(|code| FILTERS.get(usize::from(code))) {
        require(filter == sampler.filter, || {
            (
                format!("with a {filter:?} filter"),
                format!("a sampler with a {:?} filter", sampler.filter),
            )
        })?;
    }
    if kind.is_cubemap() {
        return Ok(());
    }
    if let Some(normalized) = declared.normalized {
        require(normalized == sampler.normalized, || {
            let (declared, has) =
                if normalized { ("with", "without") } else { ("without", "with") };
            (
                format!("{declared} normalised coordinates"),
                format!("a sampler {has} `normalized()`"),
            )
        })?;
    }
    if let Some(&mode) = declared.address.and_then(|code| ADDRESSES.get(usize::from(code))) {
        // With coordinates in texels, these two have always clamped.
        let clamps = !sampler.normalized && matches!(mode, Address::Wrap | Address::Mirror);
        let (mode, given) =
            (if clamps { Address::Clamp } else { mode }, &sampler.address[..kind.filtered_axes()]);
        require(given.iter().all(|&axis| axis == mode), || {
            (format!("with address mode {mode:?}"), format!("a sampler with {given:?}"))
        })?;
    }
    Ok(())
}
