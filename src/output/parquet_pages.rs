//! Parquet's pages, for columns that take few values or that count upwards. The `parquet` crate
//! looks up and compresses every cell, which takes many times as long as playing a trial does.

use bytes::Bytes;
use engine::packing::{deltas, pack, varint};
use indexmap::IndexSet;
use parquet::basic::Encoding;
use parquet::column::page::Page;

use super::columns::Values;

/// A column's part of a row group.
pub(super) struct Pages {
    pub rows: usize,
    pub pages: Vec<Page>,
}

/// The start of a data page in which no cell is empty.
fn all_filled(rows: usize) -> Vec<u8> {
    let mut run = Vec::new();
    varint(&mut run, (rows as u64) << 1);
    run.push(1);
    [&(run.len() as u32).to_le_bytes()[..], &run].concat()
}

fn data_page(bytes: Vec<u8>, rows: usize, encoding: Encoding) -> Page {
    Page::DataPage {
        buf: bytes.into(),
        num_values: rows as u32,
        encoding,
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    }
}

impl Pages {
    /// Each row has the cell of `values` that it numbers. There is a row, and no cell is empty.
    pub fn looked_up(values: &Values, rows: &[u32]) -> Self {
        let (mut data, count) = (all_filled(rows.len()), rows.len());
        let text = |own: &str| [&(own.len() as u32).to_le_bytes(), own.as_bytes()].concat();
        let plain: Vec<Vec<u8>> = match values {
            Values::Wholes(all) => all.iter().map(|own| own.to_le_bytes().into()).collect(),
            Values::Numbers(all) => {
                all.iter().flatten().map(|own| own.to_le_bytes().into()).collect()
            }
            Values::Texts(all) => all.iter().flatten().map(|own| text(own)).collect(),
            Values::Flags(all) => {
                pack(&mut data, rows, &Vec::from_iter(all.iter().map(|&own| own.into())), 1);
                return Self { rows: count, pages: vec![data_page(data, count, Encoding::PLAIN)] };
            }
        };
        let mut dictionary = IndexSet::<_, rustc_hash::FxBuildHasher>::default();
        let places =
            Vec::from_iter(plain.into_iter().map(|own| dictionary.insert_full(own).0 as u32));
        let width = dictionary.len().next_power_of_two().ilog2().max(1) as usize;
        data.push(width as u8);
        if dictionary.len() == 1 {
            varint(&mut data, (count as u64) << 1);
            data.push(0);
        } else {
            varint(&mut data, (count.div_ceil(8) as u64) << 1 | 1);
            pack(&mut data, rows, &places, width);
        }
        let first = Page::DictionaryPage {
            num_values: dictionary.len() as u32,
            buf: Bytes::from_iter(dictionary.into_iter().flatten()),
            encoding: Encoding::PLAIN,
            is_sorted: false,
        };
        Self { rows: count, pages: vec![first, data_page(data, count, Encoding::RLE_DICTIONARY)] }
    }

    /// For numbers that mostly rise by one.
    pub fn counting(numbers: &[i64]) -> Self {
        let (mut data, count) = (all_filled(numbers.len()), numbers.len());
        deltas(&mut data, numbers);
        Self { rows: count, pages: vec![data_page(data, count, Encoding::DELTA_BINARY_PACKED)] }
    }
}

#[cfg(test)]
mod tests {
    use parquet::file::reader::{FileReader, SerializedFileReader};

    use super::*;
    use crate::output::columns::Column;
    use crate::output::parquet_file::ParquetWriter;

    /// The crate's reader is the judge.
    #[test]
    fn pages_of_every_width_and_length_read_back() {
        for (kinds, count) in [(1, 1), (2, 9), (5, 8), (256, 1025), (257, 1026), (70_000, 3000)] {
            let rows = Vec::from_iter((0..count).map(|row: u32| row * 7919 % kinds));
            let steps = Vec::from_iter((0..i64::from(count)).map(|row| (1 << 39) + row % 1500 / 2));
            let columns = [
                Column::texts("text", 0..kinds),
                Column::numbers("half", (0..kinds).map(|own| f64::from(own + 1) / 2.0)),
                Column::flags("odd", (0..kinds).map(|own| own % 2 == 1)),
                Column::wholes("step", []),
            ];
            let looked_up = columns[..3].iter().map(|own| Pages::looked_up(&own.values, &rows));
            let mut bytes = Vec::new();
            let mut writer = ParquetWriter::new(&mut bytes, &columns).unwrap();
            writer.append(looked_up.chain([Pages::counting(&steps)]).collect()).unwrap();
            writer.finish().unwrap();
            let reader = SerializedFileReader::new(Bytes::from(bytes)).unwrap();
            let read = reader.get_row_iter(None).unwrap();
            let read = Vec::from_iter(read.map(|row| row.unwrap().to_string()));
            let row = |(own, step): (&u32, &i64)| {
                let (half, odd) = (f64::from(own + 1) / 2.0, own % 2 == 1);
                format!("{{text: \"{own}\", half: {half:?}, odd: {odd}, step: {step}}}")
            };
            assert_eq!(read, Vec::from_iter(rows.iter().zip(&steps).map(row)));
        }
    }
}
