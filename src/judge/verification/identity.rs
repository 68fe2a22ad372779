//! Tells whether two builds are the same program.

use crate::files::digest;
use object::elf::{FileHeader64, SHF_ALLOC, SHT_NOTE};
use object::read::elf::{FileHeader, SectionHeader};
use std::hash::Hash;

/// Hashes what decides how a `binary` behaves. Its symbol table and its build id also change with
/// code that it never reaches, so of an ELF file only the loaded sections count.
pub fn of_binary(binary: &[u8]) -> String {
    loaded_parts(binary).map_or_else(|| digest(binary), digest)
}

fn loaded_parts(binary: &[u8]) -> Option<impl Hash> {
    let header = FileHeader64::<object::Endianness>::parse(binary).ok()?;
    let endian = header.endian().ok()?;
    let mut sections = Vec::new();
    for section in header.section_headers(endian, binary).ok()? {
        if section.sh_flags(endian).contains(SHF_ALLOC) && section.sh_type(endian) != SHT_NOTE {
            sections.push((
                section.sh_addr(endian),
                section.sh_size(endian),
                section.data(endian, binary).ok()?,
            ));
        }
    }
    (!sections.is_empty()).then(|| (header.e_entry(endian), sections))
}
