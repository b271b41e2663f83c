//! Measures a workbook before it is read, since a small file can unpack to any size.

use crate::limits;
use quick_xml::events::{BytesStart, Event};
use std::io::{self, BufReader, Cursor, Read};
use zip::ZipArchive;

/// Why a workbook is not read.
pub enum Refusal {
    Unreadable(String),
    TooManyBytes,
    TooManyCells,
}

/// A cell that is merged with some below it.
pub struct Merge {
    pub row: usize,
    pub column: usize,
    pub last_row: usize,
}

pub enum Survey {
    Xlsx,
    /// With the merged cells of each sheet, which calamine does not give.
    Ods(Vec<Vec<Merge>>),
}

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::Unreadable(error.to_string())
    }
}

pub fn survey(bytes: &[u8]) -> Result<Survey, Refusal> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let mut room = limits::WORKBOOK_BYTES as u64;
    if archive.decompressed_size().is_some_and(|stated| stated > room.into()) {
        return Err(Refusal::TooManyBytes);
    }
    // The stated sizes may be false.
    for index in 0..archive.len() {
        let size = io::copy(&mut archive.by_index(index)?.take(room + 1), &mut io::sink())?;
        room = room.checked_sub(size).ok_or(Refusal::TooManyBytes)?;
    }
    match archive.by_name("content.xml") {
        Ok(content) => survey_ods(content).map(Survey::Ods),
        Err(_) => Ok(Survey::Xlsx),
    }
}

/// One cell of an `.ods` may stand for millions, and calamine fills in the whole rectangle that they span.
fn survey_ods(content: impl Read) -> Result<Vec<Vec<Merge>>, Refusal> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    reader.config_mut().expand_empty_elements = true;
    let (mut sheets, mut buffer, mut inner) = (Vec::<Vec<Merge>>::new(), Vec::new(), Vec::new());
    let (mut rows, mut column, mut width) = (0..0, 0, 0);
    let (mut area, mut earlier_area, mut bytes) = (0_usize, 0, 0_usize);
    loop {
        buffer.clear();
        let start = reader.buffer_position();
        let tag = match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) => tag,
            Event::Eof => return Ok(sheets),
            _ => continue,
        };
        match tag.name().0 {
            "table:table" => {
                sheets.push(Vec::new());
                (rows, width, earlier_area) = (0..0, 0, area);
            }
            "table:table-row" => {
                (rows, column) = (rows.end..rows.end + count(&tag, "table:number-rows-repeated"), 0)
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let (repeats, spanned) =
                    (count(&tag, "table:number-columns-repeated"), count(&tag, "table:number-rows-spanned"));
                let is_value = |key: &str| {
                    key.starts_with("office:") || key.ends_with("value-type") || key == "table:formula"
                };
                if tag.attributes().with_checks(false).flatten().any(|attribute| is_value(attribute.key.0)) {
                    reader.read_to_end_into(tag.name(), &mut inner)?;
                    let size = (reader.buffer_position() - start) as usize;
                    bytes = bytes.saturating_add(size.saturating_mul(repeats).saturating_mul(rows.len()));
                    width = width.max(column + repeats);
                    area = earlier_area.saturating_add(width.saturating_mul(rows.end));
                    if let Some(merges) = sheets.last_mut()
                        && spanned > 1
                    {
                        merges.push(Merge { row: rows.start, column, last_row: rows.start + spanned - 1 });
                    }
                }
                column += repeats;
            }
            _ => {}
        }
        if area > limits::SPREADSHEET_CELLS {
            return Err(Refusal::TooManyCells);
        } else if bytes > limits::WORKBOOK_BYTES {
            return Err(Refusal::TooManyBytes);
        }
    }
}

fn count(tag: &BytesStart, attribute: &str) -> usize {
    let Ok(Some(written)) = tag.try_get_attribute(attribute) else { return 1 };
    written.value.parse::<u32>().unwrap_or(u32::MAX).max(1) as usize
}
