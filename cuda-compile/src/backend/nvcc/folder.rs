//! The temporary folder that nvcc runs in.
//!
//! nvcc hands its arguments to a shell, and splits some at commas. So it is given only names that
//! are chosen here. The user's paths and macros go in files, which only the preprocessor reads.

use std::fs;
use std::io;
use std::path::{Component, Path};

use tempfile::TempDir;

use crate::headers;
use crate::source::Sources;
use crate::unit::Unit;

/// The file that nvcc compiles, which includes the others.
pub(super) const MAIN: &str = "program.cu";
/// The host preprocessor's arguments, one a line.
pub(super) const ARGUMENTS: &str = "arguments";
/// The headers that answer where no other does.
pub(super) const FALLBACKS: &str = "fallbacks";
/// The headers in memory, under their own names.
const GIVEN: &str = "given";

pub(super) struct Folder {
    temporary: TempDir,
    /// The lines that include the preamble and the source.
    start: String,
}

/// Text as a C string, which is also how the preprocessor reads an argument from a file.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

impl Folder {
    pub fn new(unit: &Unit<'_>) -> io::Result<Self> {
        let temporary = tempfile::Builder::new().prefix("cuda-tex-").tempdir()?;
        // nvcc puts the folder's own path between double quotes for its shell.
        if dunce::canonicalize(temporary.path())?.to_string_lossy().contains(['$', '`', '"']) {
            return Err(io::Error::other(
                "nvcc's shell would expand that path; set TMPDIR to another",
            ));
        }
        let mut folder = Self { temporary, start: String::new() };
        let Unit { program, sources, options, .. } = unit;

        // nvcc reads the user's own files where it can, and otherwise copies that pass for them.
        let altered = sources.altered();
        let name_of = |at: usize| {
            let (name, is_given) = (&sources.files[at].text.name, !sources.files[at].on_disk);
            let stays_inside =
                Path::new(name).components().all(|it| matches!(it, Component::Normal(_)));
            match at {
                _ if !altered[at] => return name.clone(),
                2.. if is_given && stays_inside && !name.is_empty() => {
                    folder.path().join(GIVEN).join(name)
                }
                _ => folder.path().join(format!("{at}.h")),
            }
            .display()
            .to_string()
        };
        let path = |flag: &str, path: &Path| {
            let path = path.to_string_lossy();
            format!("{flag}{}", if cfg!(windows) { path.replace('\\', "/").into() } else { path })
        };
        let mut arguments = vec![format!("-I{GIVEN}")];
        for (at, file) in sources.files.iter().enumerate().filter(|&(at, _)| altered[at]) {
            let line = format!("#line 1 {}\n", quoted(&file.text.name));
            folder.write(
                &name_of(at),
                [line.as_bytes(), &sources.edited(at, name_of), b"\n"].concat(),
            )?;
            // What was not found for a copy is still to be looked for beside the original.
            let beside = file.path().and_then(Path::parent);
            arguments
                .extend(beside.map(|it| path(if cfg!(windows) { "-I" } else { "-iquote" }, it)));
        }
        arguments.extend(options.folders.iter().map(|folder| path("-I", folder)));
        arguments.extend(options.macros.iter().cloned());
        folder
            .write(ARGUMENTS, arguments.iter().map(|it| quoted(it) + "\n").collect::<String>())?;
        for (name, text) in headers::for_nvcc(program.legacy_textures) {
            folder.write(&format!("{FALLBACKS}/{name}"), text)?;
        }

        let include = |at| format!("#include \"{}\"\n", name_of(at));
        folder.start = [Sources::PREAMBLE, Sources::SOURCE].map(include).concat();
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        self.temporary.path()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.path()))?;
        fs::write(path, bytes)
    }

    /// Writes the file that nvcc compiles, with `lines` after the source.
    pub fn write_main(&self, lines: &str) -> io::Result<()> {
        self.write(MAIN, [&self.start, lines].concat())
    }
}
