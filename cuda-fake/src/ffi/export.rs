//! Turns a list of C signatures into functions and table entries.

/// Each entry is `name(arguments) since version => body;`, where `since` may be left out.
///
/// An argument written `name: Type as convert` passes through that function of `args` or
/// `descriptors` first, so a bad pointer fails the call before it has any effect. The body is safe
/// code with the machine in scope, and gives `()` or leaves early with `?`.
macro_rules! exports {
    ($state:ident; $(
        $name:ident($($arg:ident: $type:ty $(as $convert:ident)?),* $(,)?) $(since $since:literal)? => $body:expr;
    )*) => {
        pub(super) const NAMES: &[&str] = &[$(stringify!($name)),*];

        pub(super) fn fill(table: &mut DriverTable, version: i32) {$(
            #[allow(non_snake_case)]
            unsafe extern "C" fn $name($($arg: $type),*) -> CUresult {
                super::serve(stringify!($name), &mut |$state| {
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
