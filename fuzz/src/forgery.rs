//! Edits a save or a recording and makes its checksums good, so that the fuzzer gets past them.

use std::io::{Read, Write};

use arbitrary::Arbitrary;
use ciborium::Value;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

/// A node is counted from the top, and round again.
#[derive(Arbitrary, Debug)]
pub enum Edit {
    Number {
        node: u16,
        value: i64,
        shift: u8,
    },
    Text {
        node: u16,
        text: String,
    },
    Graft {
        node: u16,
        from: u16,
    },
    /// Of the bytes of a block, before they are packed.
    Unpacked {
        block: u8,
        splice: Splice,
    },
    Packed(Splice),
}

#[derive(Arbitrary, Debug)]
pub struct Splice {
    at: u16,
    removed: u8,
    added: Vec<u8>,
}

pub struct Parts {
    first_line: Vec<u8>,
    /// An array of them.
    blocks: Value,
}

impl Parts {
    pub fn of(file: &[u8]) -> Self {
        let line = file.iter().position(|&byte| byte == b'\n').expect("a first line");
        let ((first_line, mut rest), mut blocks) = (file.split_at(line + 1), Vec::new());
        while let Some((length, after)) = rest.split_first_chunk() {
            let (packed, mut block);
            ((packed, rest), block) =
                (after.split_at(u32::from_le_bytes(*length) as usize), vec![]);
            GzDecoder::new(packed).read_to_end(&mut block).expect("a sound block");
            blocks.push(ciborium::from_reader(&block[..]).expect("a sound block"));
        }
        Self { first_line: first_line.to_vec(), blocks: Value::Array(blocks) }
    }

    pub fn forge(&self, edits: &[Edit]) -> Vec<u8> {
        let (mut tree, edits) = (self.blocks.clone(), &edits[..edits.len().min(6)]);
        for edit in edits.iter() {
            edit.change(&mut tree);
        }
        let mut file = self.first_line.clone();
        for (number, block) in tree.as_array().into_iter().flatten().enumerate() {
            let mut bytes = Vec::new();
            ciborium::into_writer(block, &mut bytes).expect("memory takes it");
            for edit in edits {
                if let Edit::Unpacked { block, splice } = edit
                    && usize::from(block % 4) == number
                {
                    splice.apply(&mut bytes);
                }
            }
            let mut gzip = GzEncoder::new(Vec::new(), Compression::none());
            let packed = gzip.write_all(&bytes).and_then(|()| gzip.finish());
            let packed = packed.expect("memory takes it");
            file.extend((packed.len() as u32).to_le_bytes());
            file.extend(packed);
        }
        for edit in edits {
            if let Edit::Packed(splice) = edit {
                splice.apply(&mut file);
            }
        }
        file
    }
}

impl Edit {
    fn change(&self, tree: &mut Value) {
        let (node, value) = match *self {
            Self::Number { node, value, shift } => (node, (value >> (shift % 64)).into()),
            Self::Text { node, ref text } => (node, text.as_str().into()),
            Self::Graft { node, from } => (node, nth(tree, from).clone()),
            Self::Unpacked { .. } | Self::Packed(_) => return,
        };
        *nth(tree, node) = value;
    }
}

impl Splice {
    fn apply(&self, bytes: &mut Vec<u8>) {
        let at = usize::from(self.at) % (bytes.len() + 1);
        let end = bytes.len().min(at + usize::from(self.removed % 16));
        bytes.splice(at..end, self.added.iter().copied());
    }
}

fn nth(tree: &mut Value, node: u16) -> &mut Value {
    let count = size(tree);
    find(tree, &mut (usize::from(node) % count)).expect("it is within the tree")
}

fn children(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Map(fields) => fields.iter_mut().map(|field| &mut field.1).collect(),
        _ => Vec::new(),
    }
}

fn size(value: &mut Value) -> usize {
    1 + children(value).into_iter().map(size).sum::<usize>()
}

fn find<'a>(value: &'a mut Value, left: &mut usize) -> Option<&'a mut Value> {
    let Some(fewer) = left.checked_sub(1) else { return Some(value) };
    *left = fewer;
    children(value).into_iter().find_map(|child| find(child, left))
}
