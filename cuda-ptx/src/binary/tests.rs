use super::*;
use crate::Declarations;

/// A cubin with the kernel `k`, and the variable `v` that holds 1, 2, 3, 4.
fn cubin() -> Vec<u8> {
    let words: [&[u64]; 8] = [
        &[0x0001_0102_464c_457f, 0, 190 << 16, 0, 0, 64, 0, (64 << 16) | (4 << 32) | (1 << 48)],
        // The sections: none, names, symbols and data.
        &[0; 8],
        &[3 << 32, 0, 0, 320, 8, 0, 0, 0],
        &[2 << 32, 0, 0, 328, 48, 1, 0, 24],
        &[1 << 32, 0, 0, 376, 8, 0, 0, 0],
        &[u64::from_le_bytes(*b"\0k\0v\0\0\0\0")],
        &[0x0003_1002_0000_0001, 0, 0, 0x0003_0001_0000_0003, 4, 4],
        &[0x0403_0201_0000_0000],
    ];
    words.concat().iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn fatbin(cubin: &[u8]) -> Vec<u8> {
    let length = cubin.len() as u64;
    let words =
        [0x0010_0001_ba55_ed50, 64 + length, 2 | (64 << 32), length, 0, 90 << 32, 0, 0, 0, 0];
    words.iter().flat_map(|word| word.to_le_bytes()).chain(cubin.iter().copied()).collect()
}

#[test]
fn lists_kernels_and_variables() {
    let symbols = [
        Symbol { name: "k".into(), is_kernel: true, ..Symbol::default() },
        Symbol { name: "v".into(), ..Symbol::default() },
    ];
    for bytes in [cubin(), fatbin(&cubin())] {
        assert_eq!(Binary::read(&bytes).unwrap().unwrap().cubins.concat(), symbols);
    }
    assert_eq!(Binary::read(&fatbin(&cubin())).unwrap().unwrap().targets, ["sm_90"]);
}

#[test]
fn compressed_ptx_is_read_and_damage_to_it_is_refused() {
    let text = [".version 8.0 .target sm_52 ".repeat(40).as_bytes(), b"\0"].concat();
    let level = ruzstd::encoding::CompressionLevel::Fastest;
    let methods = [
        (0x20, lz4_flex::block::compress(&text)),
        (0x80, ruzstd::encoding::compress_to_vec(&text[..], level)),
    ];
    for (flag, data) in methods {
        let mut bytes = fatbin(&data);
        (bytes[16], bytes[32], bytes[57]) = (1, data.len() as u8, flag);
        bytes[72..80].copy_from_slice(&text.len().to_le_bytes());
        assert_eq!(Binary::read(&bytes).unwrap().unwrap().ptx, [&text[..text.len() - 1]]);
        bytes[32] = 9;
        assert!(Binary::read(&bytes).unwrap_err().to_string().contains("damaged"));
    }
}

#[test]
fn every_truncation_is_refused() {
    for bytes in [cubin(), fatbin(&cubin())] {
        for length in 4..bytes.len() {
            assert!(
                matches!(Binary::read(&bytes[..length]), Err(BinaryError::Truncated { .. })),
                "{length}"
            );
        }
    }
    assert!(Binary::read(&fatbin(&cubin()[..380])).is_err());
}

#[test]
fn another_machines_elf_file_is_refused() {
    let mut bytes = cubin();
    bytes[18] = 62;
    assert!(Binary::read(&bytes).unwrap_err().to_string().contains("not a 64-bit cubin"));
}

#[test]
#[cfg_attr(miri, ignore = "too slow for Miri")]
fn a_damaged_byte_is_refused_or_read_but_never_panics() {
    let whole = fatbin(&cubin());
    let mut refused = 0;
    for (at, value) in (4..whole.len()).flat_map(|at| [(at, 0), (at, 0x80), (at, 0xff)]) {
        let mut bytes = whole.clone();
        bytes[at] = value;
        match Binary::read(&bytes) {
            Ok(binary) => {
                assert!(Declarations::from_binary(&binary.unwrap()).kernels().list().len() <= 2)
            }
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 200, "{refused}");
}
