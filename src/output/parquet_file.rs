//! Columns to and from Parquet.

use std::fs::File;
use std::io::Write;
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{Compression, Encoding, LogicalType, Type as PhysicalType, ZstdLevel};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::properties::WriterProperties;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::file::writer::{
    SerializedColumnWriter, SerializedFileWriter, SerializedPageWriter, TrackedWrite,
};
use parquet::record::Field;
use parquet::schema::types::Type;

use super::columns::{Column, Values};
use super::parquet_pages::Pages;

/// A file that is written a group of rows at a time.
pub(super) struct ParquetWriter<W: Write + Send>(SerializedFileWriter<W>);

impl<W: Write + Send> ParquetWriter<W> {
    /// Takes only the names and types of the `columns`.
    pub fn new(file: W, columns: &[Column]) -> Result<Self> {
        let field = |Column { name, values }: &Column| {
            let (physical, logical) = match values {
                Values::Wholes(_) => (PhysicalType::INT64, None),
                Values::Numbers(_) => (PhysicalType::DOUBLE, None),
                Values::Flags(_) => (PhysicalType::BOOLEAN, None),
                Values::Texts(_) => (PhysicalType::BYTE_ARRAY, Some(LogicalType::String)),
            };
            let field = Type::primitive_type_builder(name, physical).with_logical_type(logical);
            field.build().map(Arc::new)
        };
        let fields = columns.iter().map(field).collect::<Result<_>>()?;
        let schema = Type::group_type_builder("root").with_fields(fields).build()?;
        let compression = Compression::ZSTD(ZstdLevel::default());
        let properties = WriterProperties::builder().set_compression(compression).build();
        SerializedFileWriter::new(file, Arc::new(schema), Arc::new(properties)).map(Self)
    }

    pub fn write(&mut self, columns: Vec<Column>) -> Result<()> {
        let mut group = self.0.next_row_group()?;
        for Column { name, values } in columns {
            let writer = group.next_column()?.ok_or_else(|| no_column(&name))?;
            match values {
                Values::Wholes(all) => write_cells::<Int64Type>(writer, all.into_iter().map(Some)),
                Values::Numbers(all) => write_cells::<DoubleType>(writer, all.into_iter()),
                Values::Flags(all) => write_cells::<BoolType>(writer, all.into_iter().map(Some)),
                Values::Texts(all) => {
                    let bytes = |text: String| ByteArray::from(text.into_bytes());
                    write_cells::<ByteArrayType>(writer, all.into_iter().map(|own| own.map(bytes)))
                }
            }?;
        }
        group.close().map(drop)
    }

    /// A group of rows whose pages are made already.
    pub fn append(&mut self, columns: Vec<Pages>) -> Result<()> {
        let described = self.0.schema_descr().columns().to_vec();
        let mut group = self.0.next_row_group()?;
        for (Pages { rows, pages }, column) in columns.into_iter().zip(described) {
            let encodings = pages.iter().map(Page::encoding).chain([Encoding::RLE]).collect();
            let (has_dictionary, mut bytes) = (pages.len() > 1, TrackedWrite::new(Vec::new()));
            let mut data_start = 0;
            for page in pages {
                let (size, mut writer) =
                    (page.buffer().len(), SerializedPageWriter::new(&mut bytes));
                data_start = writer.write_page(CompressedPage::new(page, size))?.offset;
            }
            let bytes = Bytes::from(bytes.into_inner()?);
            let metadata = ColumnChunkMetaData::builder(column)
                .set_encodings(encodings)
                .set_num_values(rows as i64)
                .set_total_compressed_size(bytes.len() as i64)
                .set_total_uncompressed_size(bytes.len() as i64)
                .set_dictionary_page_offset(has_dictionary.then_some(0))
                .set_data_page_offset(data_start as i64);
            let chunk = ColumnCloseResult {
                bytes_written: bytes.len() as u64,
                rows_written: rows as u64,
                metadata: metadata.build()?,
                bloom_filter: None,
                column_index: None,
                offset_index: None,
            };
            group.append_column(&bytes, chunk)?;
        }
        group.close().map(drop)
    }

    pub fn finish(self) -> Result<()> {
        self.0.close().map(drop)
    }
}

fn write_cells<T: DataType>(
    mut writer: SerializedColumnWriter,
    cells: impl Iterator<Item = Option<T::T>>,
) -> Result<()> {
    let mut is_filled = Vec::new();
    let cells = cells.inspect(|cell| is_filled.push(i16::from(cell.is_some())));
    let filled: Vec<T::T> = cells.flatten().collect();
    writer.typed::<T>().write_batch(&filled, Some(&is_filled), None)?;
    writer.close()
}

fn no_column(name: &str) -> ParquetError {
    ParquetError::General(format!("there is no column of numbers called `{name}`"))
}

/// Each row's numbers in the columns of these `names`.
pub(super) fn read_numbers(file: File, names: &[String]) -> Result<Vec<Vec<f64>>> {
    let reader = SerializedFileReader::new(file)?;
    let rows = reader.get_row_iter(None)?.map(|row| {
        let row = row?;
        let number = |name: &String| match row.get_column_iter().find(|own| own.0 == name) {
            Some((_, Field::Double(number))) => Ok(*number),
            Some((_, Field::Long(whole))) => Ok(*whole as f64),
            _ => Err(no_column(name)),
        };
        names.iter().map(number).collect()
    });
    rows.collect()
}
