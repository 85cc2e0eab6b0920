//! The macros that make a library a value: its table, a method for each function, and loading.
//!
//! The methods are `#[inline]` and one loop fills the table, so a build pays only for the functions
//! that it calls.

/// Defines a library's table, and its value's methods.
macro_rules! functions {
    ($Library:ident, $Table:ident; $(fn $name:ident($($arg:ident: $ty:ty),*) -> $ret:ty;)*) => {
        #[doc = concat!("The functions of a [`", stringify!($Library), "`], by export name.")]
        ///
        /// The default has none. Fill the fields you need from `..Default::default()`, since later
        /// versions add more.
        #[derive(Clone, Copy)]
        #[repr(C)]
        #[allow(nonstandard_style, missing_docs, clippy::type_complexity)]
        pub struct $Table {
            $(pub $name: Option<unsafe extern "C" fn($($ty),*) -> $ret>,)*
        }

        impl Default for $Table {
            fn default() -> Self {
                // SAFETY: every field is an optional function pointer, whose `None` is zero.
                unsafe { std::mem::zeroed() }
            }
        }

        // SAFETY: the fields and the names come from the same list.
        unsafe impl $crate::table::Table for $Table {
            const NAMES: &[&str] = &[$(stringify!($name)),*];
        }

        library!($Library, $Table);

        /// The C functions, by export name. `Err` means that this library lacks the function.
        ///
        /// # Safety
        ///
        /// The caller keeps the contract that NVIDIA documents for the function.
        #[allow(nonstandard_style, missing_docs)]
        #[allow(clippy::missing_safety_doc, clippy::too_many_arguments)]
        impl $Library {$(
            #[inline]
            pub unsafe fn $name(&self, $($arg: $ty),*) -> Result<$ret, $crate::Missing> {
                // This body is compiled a thousand times, where `?` alone would show in the build.
                let shared = &*self.0;
                let Some(function) = shared.table.$name else {
                    return Err($crate::load::missing::<$Table>(stringify!($name)));
                };
                shared.enter();
                // SAFETY: the slot holds this function, whose contract the caller keeps.
                Ok(unsafe { function($($arg),*) })
            }
        )*}
    };
}

/// Defines the names that C's macros turn into versioned exports.
macro_rules! c_names {
    ($Library:ident; $(fn $name:ident($($arg:ident: $ty:ty),*) -> $ret:ty = $export:ident;)*) => {
        const C_NAMES: &[(&str, &str)] = &[$((stringify!($name), stringify!($export))),*];

        /// The names that C programs write for versioned exports.
        #[allow(nonstandard_style, clippy::missing_safety_doc, clippy::too_many_arguments)]
        impl $Library {$(
            #[doc = concat!("Calls [`Self::", stringify!($export), "`].")]
            #[inline]
            pub unsafe fn $name(&self, $($arg: $ty),*) -> Result<$ret, $crate::Missing> {
                // SAFETY: it is the same function, so the caller keeps the same contract.
                unsafe { self.$export($($arg),*) }
            }
        )*}
    };
}

/// Defines what the three library values have in common.
macro_rules! library {
    ($Library:ident, $Table:ident) => {
        impl $Library {
            /// The name of every field of the table, sorted.
            pub const FUNCTIONS: &[&str] = <$Table as $crate::table::Table>::NAMES;

            /// Finds and loads the library. A success is remembered, so calling again is cheap.
            ///
            /// If the library's `CUDA_SYS_*` variable is set, only that file is tried. Otherwise
            /// the search takes a library that the process already has, then asks the system's
            /// loader, then looks where toolkits, conda and pip put it. It never looks in the
            /// working directory.
            ///
            /// # Errors
            /// If no usable library is found. The error lists each place that was tried.
            pub fn load() -> Result<Self, $crate::LoadError> {
                $crate::load::find().map(Self)
            }

            /// Loads this file and no other. A bare file name goes to the system's loader.
            ///
            /// The file is trusted like linked code, and stays loaded until the process ends.
            ///
            /// # Errors
            /// If the file cannot be loaded, or is not a usable version of this library.
            pub fn load_from(path: impl AsRef<std::path::Path>) -> Result<Self, $crate::LoadError> {
                $crate::load::named(path.as_ref(), None).map(Self)
            }

            /// Makes a library of Rust functions, to stand in for the real one in tests.
            ///
            /// # Safety
            ///
            /// Safe code relies on each function doing what NVIDIA documents for it, on any thread:
            /// none may touch memory that the real one would not, or report success without
            /// writing its results.
            pub unsafe fn from_table(table: $Table) -> Self {
                Self(Arc::new(Shared { table, path: None, select: None }))
            }

            /// As [`Self::from_table`], for functions that need state, which C function pointers
            /// cannot carry.
            ///
            /// Each method calls `select` on the calling thread just before its function, so that
            /// `select` can leave the state in a thread-local. The last clone drops it.
            ///
            /// # Safety
            ///
            /// As for [`Self::from_table`].
            pub unsafe fn from_table_with(
                table: $Table,
                select: impl Fn() + Send + Sync + 'static,
            ) -> Self {
                Self(Arc::new(Shared { table, path: None, select: Some(Arc::new(select)) }))
            }

            /// This library with some functions replaced or taken away, for instance to see how
            /// code copes with an older version.
            ///
            /// # Safety
            ///
            /// As for [`Self::from_table`].
            pub unsafe fn patched(&self, patch: impl FnOnce(&mut $Table)) -> Self {
                let (mut table, path, select) =
                    (self.0.table, self.0.path.clone(), self.0.select.clone());
                patch(&mut table);
                Self(Arc::new(Shared { table, path, select }))
            }

            /// The function pointers. Calling one directly skips the `select` of
            /// [`Self::from_table_with`].
            pub fn table(&self) -> &$Table {
                &self.0.table
            }

            /// The loaded file, with links resolved. `None` for a library made from a table.
            pub fn path(&self) -> Option<&std::path::Path> {
                self.0.path.as_deref()
            }

            /// Whether the method of this name would reach a function.
            pub fn has(&self, name: &str) -> bool {
                let renamed = C_NAMES.iter().find(|(c_name, _)| *c_name == name);
                let export = renamed.map_or(name, |(_, export)| export);
                $crate::table::Table::has(&self.0.table, export)
            }
        }

        /// Equal values are the same loaded library, or clones of one made from a table.
        impl PartialEq for $Library {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                Arc::ptr_eq(&self.0, &other.0)
            }
        }

        impl Eq for $Library {}

        impl std::fmt::Debug for $Library {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let mut out = f.debug_struct(stringify!($Library));
                out.field("path", &self.path()).finish()
            }
        }
    };
}
