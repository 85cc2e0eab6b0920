//! Turns a list of C signatures into functions and table entries.

/// Some of a library's functions.
pub struct Exports<Table> {
    pub names: &'static [&'static str],
    /// Enters those that CUDA had at a version.
    pub fill: fn(&mut Table, i32),
}

/// Each entry is `name(arguments) since version => body;`, where `since` may be left out.
///
/// An argument written `name: Type as convert` passes through that function of `args` or
/// `descriptors` first, so a bad pointer fails the call before it has any effect. The body is safe
/// code with the machine in scope, and gives `()` or leaves early with `?`.
macro_rules! exports {
    (runtime $state:ident; $($entries:tt)*) => {
        exports!(RuntimeTable, cudaError_t, serve_runtime, $state; $($entries)*);
    };
    ($state:ident; $($entries:tt)*) => {
        exports!(DriverTable, CUresult, serve_driver, $state; $($entries)*);
    };
    ($Table:ident, $Status:ident, $serve:ident, $state:ident; $(
        $name:ident($($arg:ident: $type:ty $(as $convert:ident)?),* $(,)?) $(since $since:literal)? => $body:expr;
    )*) => {
        pub(super) const EXPORTS: $crate::ffi::Exports<$Table> =
            $crate::ffi::Exports { names: &[$(stringify!($name)),*], fill };

        fn fill(table: &mut $Table, version: i32) {$(
            #[allow(non_snake_case)]
            unsafe extern "C" fn $name($($arg: $type),*) -> $Status {
                $crate::ffi::serve::$serve(stringify!($name), &mut |$state| {
                    $($(
                        // SAFETY: the caller keeps this function's C contract, and the entry names
                        // the conversion whose own contract is what that says of this argument.
                        let $arg = unsafe { $convert($arg) }?;
                    )?)*
                    $body;
                    Ok(())
                })
            }
            if version >= 0 $(+ $since)? {
                table.$name = Some($name);
            }
        )*}
    };
}
