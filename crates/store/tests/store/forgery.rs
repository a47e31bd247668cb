//! Takes a file apart and puts it together again with sound checksums, as a save editor would.

use std::io::{Read, Write};

use ciborium::Value;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

#[derive(Clone)]
pub(crate) struct Parts {
    pub(crate) first_line: Vec<u8>,
    pub(crate) blocks: Vec<Vec<u8>>,
}

impl Parts {
    pub(crate) fn of(file: &[u8]) -> Self {
        let (first_line, mut rest) =
            file.split_at(1 + file.iter().position(|&b| b == b'\n').unwrap());
        let mut blocks = Vec::new();
        while let Some((length, after)) = rest.split_first_chunk() {
            let (packed, mut block) = (&after[..u32::from_le_bytes(*length) as usize], Vec::new());
            GzDecoder::new(packed).read_to_end(&mut block).unwrap();
            blocks.push(block);
            rest = &after[packed.len()..];
        }
        Self { first_line: first_line.to_vec(), blocks }
    }

    pub(crate) fn value(&self, block: usize) -> Value {
        ciborium::from_reader(&self.blocks[block][..]).unwrap()
    }

    pub(crate) fn edited(&self, block: usize, edit: impl FnOnce(&mut Value)) -> Vec<u8> {
        let (mut value, mut bytes) = (self.value(block), Vec::new());
        edit(&mut value);
        ciborium::into_writer(&value, &mut bytes).unwrap();
        self.replaced(block, bytes)
    }

    pub(crate) fn replaced(&self, block: usize, bytes: Vec<u8>) -> Vec<u8> {
        let mut parts = self.clone();
        parts.blocks[block] = bytes;
        parts.file()
    }

    pub(crate) fn file(&self) -> Vec<u8> {
        let mut file = self.first_line.clone();
        for block in &self.blocks {
            let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
            gzip.write_all(block).unwrap();
            let packed = gzip.finish().unwrap();
            file.extend((packed.len() as u32).to_le_bytes());
            file.extend(packed);
        }
        file
    }
}

pub(crate) fn field<'a>(value: &'a mut Value, name: &str) -> &'a mut Value {
    let mut fields = value.as_map_mut().unwrap().iter_mut();
    &mut fields.find(|(key, _)| key.as_text() == Some(name)).unwrap().1
}
