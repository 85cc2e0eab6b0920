//! Special registers, and `mov`.

use super::operands::elements;
use super::{Decoded, Decoder, Type, malformed};
use crate::interpreter::low_bits;
use crate::interpreter::memory::address;
use crate::interpreter::op::{Flow, Source, Special};
use crate::interpreter::program::RESERVED_SHARED;

const CYCLES_PER_NANOSECOND: u64 = 2;

impl Decoder<'_> {
    pub(super) fn special_register(&mut self, name: &str, suffix: &str) -> Decoded<Source> {
        let axis = ["x", "y", "z"].iter().position(|axis| *axis == suffix);
        let (special, then): (Special, fn(u64) -> u64) = match (name, axis) {
            ("lanemask_eq", _) => (Special::Lane, |lane| 1 << lane),
            ("lanemask_lt", _) => (Special::Lane, |lane| (1 << lane) - 1),
            ("lanemask_le", _) => (Special::Lane, |lane| (2 << lane) - 1),
            ("lanemask_ge", _) => (Special::Lane, |lane| u64::MAX << lane),
            ("lanemask_gt", _) => (Special::Lane, |lane| u64::MAX << lane << 1),
            ("clock" | "clock64", _) => (Special::Nanoseconds, |ns| ns * CYCLES_PER_NANOSECOND),
            ("clock_hi", _) => (Special::Nanoseconds, |ns| (ns * CYCLES_PER_NANOSECOND) >> 32),
            ("globaltimer_hi", _) => (Special::Nanoseconds, |ns| ns >> 32),
            ("envreg1", _) => (Special::Workspace, |address| address >> 32),
            _ => return self.plain_special_register(name, axis),
        };
        let source = self.special(special);
        Ok(self.derive(Flow::Bitwise, [source], move |[value]| then(value)))
    }

    fn plain_special_register(&mut self, name: &str, axis: Option<usize>) -> Decoded<Source> {
        let special = match (name, axis) {
            ("tid", Some(axis)) => Special::Thread(axis),
            ("ntid", Some(axis)) => Special::BlockSize(axis),
            // In a launch with no clusters, each block is one.
            ("ctaid" | "clusterid", Some(axis)) => Special::Block(axis),
            ("nctaid" | "nclusterid", Some(axis)) => Special::GridSize(axis),
            ("cluster_nctaid" | "cluster_nctarank" | "gridid", _) => return Ok(self.constant(1)),
            ("cluster_ctaid" | "cluster_ctarank" | "is_explicit_cluster", _) => {
                return Ok(self.constant(0));
            }
            ("laneid", _) => Special::Lane,
            ("warpid", _) => Special::Warp,
            ("nwarpid", _) => return Ok(self.constant(64)),
            ("smid", _) => Special::Multiprocessor,
            ("nsmid", _) => Special::Multiprocessors,
            ("dynamic_smem_size", _) => Special::DynamicSharedBytes,
            ("total_smem_size", _) => {
                let sizes = [Special::StaticSharedBytes, Special::DynamicSharedBytes];
                let sizes = sizes.map(|size| self.special(size));
                return Ok(self.derive(Flow::Arithmetic, sizes, |[a, b]| a + b));
            }
            ("globaltimer" | "globaltimer_lo", _) => Special::Nanoseconds,
            ("envreg2", _) => Special::Workspace,
            ("reserved_smem_offset_1", _) => {
                return Ok(self.constant(address::of_variable(RESERVED_SHARED)));
            }
            _ if name.starts_with("envreg") || name.starts_with("pm") => {
                return Ok(self.constant(0));
            }
            _ => return Err(format!("it knows no register `%{name}`")),
        };
        Ok(self.special(special))
    }

    pub(super) fn mov(&mut self) -> Decoded {
        let [to, from] = self.operands else { return Err(malformed()) };
        let (dests, sources) = (elements(to).len() as u32, elements(from).len() as u32);
        let of = self.element_type()?.0;
        if dests == 1 && sources == 1 {
            let source = self.source(&elements(from)[0], of)?;
            let dest = self.dest(&elements(to)[0])?;
            self.copy(dest, source);
            return Ok(());
        }
        let bits = of.total_bits() / dests.max(sources).max(1);
        let results = match (dests, sources) {
            (2 | 4, 1) => {
                let whole = self.source(&elements(from)[0], of)?;
                let part =
                    |index| self.derive(Flow::Bitwise, [whole], move |[a]| a >> (index * bits));
                (0..dests).map(part).collect()
            }
            (1, 2 | 4) => {
                let parts = self.source_vector(from, Type::unsigned(bits))?.into_iter().rev();
                let append = move |[high, low]: [u64; 2]| high << bits | low & low_bits(bits);
                Vec::from_iter(
                    parts.reduce(|high, low| self.derive(Flow::Bitwise, [high, low], append)),
                )
            }
            _ if dests == sources => {
                let parts = self.source_vector(from, of)?.into_iter();
                parts.map(|part| self.derive(Flow::Bitwise, [part], |[a]| a)).collect()
            }
            _ => return Err(malformed()),
        };
        for (dest, result) in self.dest_vector(to)?.into_iter().zip(results) {
            self.copy(dest, result);
        }
        Ok(())
    }
}
