//! Everything that `cuda-tex` does with a module's bytes before the driver sees them.

use cuda_ptx::binary::Binary;
use cuda_ptx::{Declarations, Names};

/// A module that has been read.
pub struct Module(Declarations);

pub fn ptx(bytes: &[u8]) -> Result<Module, String> {
    let text = String::from_utf8_lossy(bytes);
    let declared = Declarations::from_ptx(&text).map_err(|error| error.to_string())?;
    for global in declared.ptx.iter().flat_map(|ptx| &ptx.globals) {
        assert!(global.initial.iter().all(|(at, run)| at + run.len() <= global.size_bytes));
    }
    if let Some(ptx) = &declared.ptx {
        (0..ptx.symbols.len()).for_each(|symbol| drop(ptx.body(&text, symbol)));
    }
    Ok(Module(declared))
}

pub fn binary(bytes: &[u8]) -> Result<Module, String> {
    let binary = Binary::read(bytes).map_err(|error| error.to_string())?;
    Ok(Module(Declarations::from_binary(&binary.ok_or("not a binary")?)))
}

impl Module {
    /// Demangles every name and signature, and returns the number of kernels and globals.
    pub fn look_up(self) -> usize {
        let Self(declared) = self;
        for symbol in declared.kernels().symbols() {
            _ = declared.parameters(symbol, || Ok::<_, ()>(None));
        }
        for symbol in declared.kernels().symbols().iter().take(4) {
            declared.references_of(symbol);
        }
        let count = |names: &Names| {
            _ = names.find("ns::missing<float>");
            names.symbols().len()
        };
        count(declared.kernels()) + count(declared.globals())
    }
}
