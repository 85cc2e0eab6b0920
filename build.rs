//! With the feature `bindgen`, writes the bindings into `OUT_DIR`. Otherwise does nothing.

#[cfg(feature = "bindgen")]
mod generator;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "bindgen")]
    if let Err(error) = generator::run() {
        eprintln!("{error}");
        std::process::exit(1);
    }
}
