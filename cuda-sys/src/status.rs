//! What the three status codes have in common.

/// Makes a status code an error type, given its enumerators.
macro_rules! status {
    ($Status:ident; $($name:ident)*) => {
        impl $Status {
            /// `Ok` for success, and otherwise the code itself as the error.
            ///
            /// # Errors
            /// Every code but 0.
            #[inline]
            pub const fn result(self) -> Result<(), Self> {
                if self.0 == 0 { Ok(()) } else { Err(self) }
            }

            /// The code's name in C, or `None` if it is newer than these bindings.
            /// No library is needed.
            pub fn name(self) -> Option<&'static str> {
                const NAMES: &[($Status, &str)] = &[$(($name, stringify!($name))),*];
                NAMES.iter().find(|(code, _)| *code == self).map(|(_, name)| *name)
            }
        }

        impl std::fmt::Display for $Status {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{} ({})", self.name().unwrap_or("unknown CUDA status"), self.0)
            }
        }

        // `unwrap` and `main` print errors with `Debug`, where a bare number would not do.
        impl std::fmt::Debug for $Status {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }

        impl std::error::Error for $Status {}
    };
}
