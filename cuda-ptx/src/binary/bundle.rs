//! A bundle: a program's code for several targets, in the file that a build script writes.
//!
//! After `MAGIC` come the format's version, a fingerprint of 32 bytes and the number of parts. Each
//! part is a target's name and then its code, both after their length. Numbers have 8 bytes, the
//! lowest first.

use super::{BinaryError, Bytes};
use crate::notes::FORMAT;

const MAGIC: &[u8; 16] = b"cuda-tex bundle\0";
const HEADER_BYTES: u64 = 64;

/// A program's code for several targets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bundle<'a> {
    /// A hash of its parts, and of the sources and options that they were made from.
    pub fingerprint: [u8; 32],
    /// A target such as `sm_90`, with the code of one source for it.
    pub parts: Vec<(&'a str, &'a [u8])>,
}

impl<'a> Bundle<'a> {
    /// Reads a bundle. `None` if the bytes do not start as one does.
    ///
    /// # Errors
    /// If it is truncated or damaged, or of a later format.
    pub fn read(bytes: &'a [u8]) -> Result<Option<Self>, BinaryError> {
        if !bytes.starts_with(MAGIC) {
            return Ok(None);
        }
        let file = Bytes(bytes);
        let header = file.part("the bundle's header", 0, HEADER_BYTES)?;
        BinaryError::check_format(header.field::<8>(16))?;
        let mut offset = HEADER_BYTES;
        let mut next = || {
            let length = file.part("a part's length", offset, 8)?.field::<8>(0);
            let part = file.part("a part", offset + 8, length)?;
            offset += 8 + length;
            Ok(part.0)
        };
        let mut parts = Vec::new();
        for _ in 0..header.field::<8>(56) {
            let target = str::from_utf8(next()?);
            parts.push((
                target.map_err(|_| BinaryError::Malformed("a target is not text"))?,
                next()?,
            ));
        }
        Ok(Some(Self { fingerprint: std::array::from_fn(|at| bytes[24 + at]), parts }))
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let number = |value: usize| (value as u64).to_le_bytes();
        let header =
            [MAGIC, &FORMAT.to_le_bytes()[..], &self.fingerprint, &number(self.parts.len())];
        let mut bytes = header.concat();
        for part in self.parts.iter().flat_map(|&(target, code)| [target.as_bytes(), code]) {
            bytes.extend(number(part.len()));
            bytes.extend(part);
        }
        bytes
    }

    /// The code of each source for the newest target that a device of this `architecture`, such as
    /// 90, can run. It is empty if there is none.
    pub fn code_for(&self, architecture: u32) -> Vec<&'a [u8]> {
        let rank = |target: &str| {
            let own = architecture_of(target).filter(|&own| own <= architecture)?;
            let runs = match target.chars().last()? {
                'a' => own == architecture,
                'f' => own / 10 == architecture / 10,
                _ => true,
            };
            // A cubin that suits needs no compiling. After that, the newer the PTX the better.
            runs.then_some((
                target.starts_with("sm_") && own / 10 == architecture / 10,
                own,
                target.len(),
            ))
        };
        let ranked = self.parts.iter().filter_map(|&(target, _)| Some((rank(target)?, target)));
        let best = ranked.max().map(|(_, target)| target);
        self.parts
            .iter()
            .filter(|(target, _)| Some(*target) == best)
            .map(|&(_, code)| code)
            .collect()
    }
}

/// The number in a target such as `sm_90a` or `compute_75`.
pub fn architecture_of(target: &str) -> Option<u32> {
    target.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bundle() -> Bundle<'static> {
        let targets = ["sm_75", "sm_80", "compute_86", "sm_90", "sm_90a", "sm_100f"];
        Bundle { fingerprint: [7; 32], parts: targets.map(|it| (it, it.as_bytes())).to_vec() }
    }

    #[test]
    fn each_device_gets_the_newest_code_that_it_runs() {
        let expected =
            [(75, "sm_75"), (89, "sm_80"), (90, "sm_90a"), (103, "sm_100f"), (120, "sm_90")];
        for (device, target) in expected {
            assert_eq!(bundle().code_for(device), [target.as_bytes()]);
        }
        assert!(bundle().code_for(61).is_empty());
    }

    #[test]
    fn only_a_whole_file_of_a_known_format_is_read() {
        let mut bytes = bundle().to_bytes();
        assert_eq!(Bundle::read(&bytes), Ok(Some(bundle())));
        for length in MAGIC.len()..bytes.len() {
            assert!(matches!(Bundle::read(&bytes[..length]), Err(BinaryError::Truncated { .. })));
        }
        bytes[16] += 1;
        assert_eq!(Bundle::read(&bytes), Err(BinaryError::Format(FORMAT + 1)));
    }
}
