//! `cuda_tex::Pod` and `cuda_tex::Zeroable` as derive macros.
//!
//! `bytemuck`'s own write paths that work only where it is a dependency. These give it a copy of the
//! item to check, with its path in `cuda-tex`, and implement the trait wherever that copy has it.

#![forbid(unsafe_code)]

use proc_macro::TokenStream;
use quote::{format_ident, quote};
use syn::{Attribute, Data, DeriveInput, LitStr, Path, parse_macro_input, parse_quote};

/// Derives `Pod`, as `bytemuck` does. The type must be `Zeroable` too.
#[proc_macro_derive(Pod, attributes(bytemuck))]
pub fn pod(item: TokenStream) -> TokenStream {
    derive(parse_macro_input!(item), "Pod").unwrap_or_else(|error| error.to_compile_error().into())
}

/// Derives `Zeroable`, as `bytemuck` does.
#[proc_macro_derive(Zeroable, attributes(bytemuck, zeroable))]
pub fn zeroable(item: TokenStream) -> TokenStream {
    derive(parse_macro_input!(item), "Zeroable")
        .unwrap_or_else(|error| error.to_compile_error().into())
}

fn derive(item: DeriveInput, name: &str) -> syn::Result<TokenStream> {
    let mut path = String::from("::cuda_tex::bytemuck");
    for attribute in item.attrs.iter().filter(|it| it.path().is_ident("bytemuck")) {
        attribute.parse_nested_meta(|meta| {
            path = meta.value()?.parse::<LitStr>()?.value();
            Ok(())
        })?;
    }
    let (bytemuck, derived): (Path, _) = (syn::parse_str(&path)?, format_ident!("{name}"));
    // `Pod` needs these of the copy.
    let needed = (name == "Pod").then(|| quote!(Clone, Copy, #bytemuck::Zeroable,));

    let mut copy = item.clone();
    copy.ident = format_ident!("__{}", item.ident);
    keep_layout_only(&mut copy);
    let (original, copied, mut generics) = (&item.ident, &copy.ident, item.generics.clone());
    let (_, arguments, _) = item.generics.split_for_impl();
    let bounds = &mut generics.make_where_clause().predicates;
    bounds.push(parse_quote!(#copied #arguments: #bytemuck::#derived));
    bounds.extend(needed.as_ref().map::<syn::WherePredicate, _>(
        |_| parse_quote!(Self: ::core::marker::Copy + #bytemuck::Zeroable + 'static),
    ));
    let (parameters, _, bounds) = generics.split_for_impl();
    Ok(quote! {
        #[allow(dead_code, non_camel_case_types, non_snake_case)]
        const _: () = {
            #[derive(#needed #bytemuck::#derived)]
            #[bytemuck(crate = #path)]
            #copy

            // The two have the same fields and the same `repr`.
            unsafe impl #parameters #bytemuck::#derived for #original #arguments #bounds {}
        };
    }
    .into())
}

/// Drops the attributes of other derive macros, which the copy does not have.
fn keep_layout_only(item: &mut DeriveInput) {
    let is_kept = |it: &Attribute| it.path().is_ident("repr") || it.path().is_ident("zeroable");
    item.attrs.retain(is_kept);
    let fields = match &mut item.data {
        Data::Struct(it) => Vec::from_iter(&mut it.fields),
        Data::Union(it) => Vec::from_iter(&mut it.fields.named),
        Data::Enum(it) => Vec::from_iter(it.variants.iter_mut().flat_map(|variant| {
            variant.attrs.clear();
            &mut variant.fields
        })),
    };
    fields.into_iter().for_each(|field| field.attrs.clear());
}
