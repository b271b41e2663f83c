//! `import`, from workbooks and from files that are not UTF-8.

use crate::support::{Run, Sandbox};
use rust_xlsxwriter::{Format, Workbook, Worksheet};
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;

const RAT: &str = "creature \"Rat\" {\n  challenge: 1/8\n  hit dice: 2\n}\n";

fn import(bytes: impl AsRef<[u8]>, flags: &[&str]) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("book", bytes);
    sandbox.run(&[&["import", "book", "--game", "srd-5e"], flags].concat())
}

fn add_rat<'w>(workbook: &'w mut Workbook, name: &str) -> &'w mut Worksheet {
    let sheet = workbook.add_worksheet().set_name(name).unwrap();
    sheet.write(0, 1, "Vermin").unwrap().write_row(2, 1, ["Name", "Challenge", "Hit Dice"]).unwrap();
    sheet.write(3, 1, "Rat").unwrap().write_row(3, 2, [0.125, 2.0]).unwrap()
}

fn with_rat(change: impl FnOnce(&mut Worksheet)) -> Run {
    let mut workbook = Workbook::new();
    change(add_rat(&mut workbook, "Beasts"));
    import(workbook.save_to_buffer().unwrap(), &[])
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content><table:table table:name=\"Beasts\">{rows}</table:table></office:document-content>"
    );
    let kind = "application/vnd.oasis.opendocument.spreadsheet";
    zipped(&[
        ("mimetype", kind),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ])
}

fn ods_text(text: &str) -> String {
    format!("<table:table-cell office:value-type=\"string\"><text:p>{text}</text:p></table:table-cell>")
}

#[test]
fn a_workbook_gives_the_script_that_its_csv_would() {
    assert_eq!(
        with_rat(|_| ()).ends_with(0).says("line 1 is left out").stdout,
        format!("use srd-5e\n\n{RAT}")
    );
    let number = |value, more| {
        format!("<table:table-cell office:value-type=\"float\" office:value=\"{value}\" {more}/>")
    };
    let rows = [
        ["Name", "Challenge", "Hit Dice"].map(ods_text).concat(),
        [ods_text("Bat"), number(0.125, "table:number-rows-spanned=\"2\""), number(1.0, "")].concat(),
        [ods_text("Rat"), "<table:covered-table-cell/>".to_owned(), number(2.0, "")].concat(),
    ];
    import(ods(&rows.map(|row| format!("<table:table-row>{row}</table:table-row>")).concat()), &[])
        .ends_with(0)
        .says(RAT);
}

#[test]
fn a_merged_cell_speaks_for_each_of_its_rows() {
    let run = with_rat(|sheet| {
        sheet.write(2, 4, "Size").unwrap().merge_range(3, 4, 9, 4, "Tiny", &Format::new()).unwrap();
        sheet.write(4, 1, "Bat").unwrap().write_row(4, 2, [0, 1]).unwrap();
    });
    assert_eq!(run.ends_with(0).stdout.matches("size: Tiny").count(), 2);
}

#[test]
fn a_sheet_is_chosen_only_where_one_can_be_meant() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write(0, 0, "Read me").unwrap();
    add_rat(&mut workbook, "Beasts");
    import(workbook.save_to_buffer().unwrap(), &[]).ends_with(0).says("only the sheet Beasts");
    add_rat(&mut workbook, "Pets").write(3, 1, "Pet Rat").unwrap();
    let bytes = workbook.save_to_buffer().unwrap();
    import(&bytes, &[]).ends_with(2).says("`Beasts`, `Pets`");
    import(&bytes, &["--sheet", "pets"]).ends_with(0).says("\"Pet Rat\"");
    import(&bytes, &["--sheet", "Pest"]).ends_with(2).says("did you mean `Pets`");
}

#[test]
fn a_date_or_a_failed_formula_is_refused_at_its_cell() {
    let date = Format::new().set_num_format("d-mmm");
    let dated = with_rat(|sheet| _ = sheet.write_with_format(3, 2, 46395, &date).unwrap());
    dated.ends_with(2).says("`2027-01-08` is a date").says("cell C4");
    let formula = |result: &'static str| {
        with_rat(move |sheet| _ = sheet.write_formula(3, 3, "=1+1").unwrap().set_formula_result(3, 3, result))
    };
    formula("2").ends_with(0).says(RAT);
    formula("#NAME?").ends_with(2).says("no result").says("cell D4");
}

#[test]
fn a_workbook_that_unpacks_to_a_huge_size_is_refused() {
    let cell = "<table:table-cell table:number-columns-repeated=\"900\" office:value=\"1\"/>";
    let rows = format!("<table:table-row table:number-rows-repeated=\"90000\">{cell}</table:table-row>");
    import(ods(&rows), &[]).ends_with(2).says("more than 5000000 cells");
    let long = ods_text(&"x".repeat(30_000));
    let rows = format!("<table:table-row table:number-rows-repeated=\"90000\">{long}</table:table-row>");
    import(ods(&rows), &[]).ends_with(2).says("unpacks to more than 512 MiB");
    let mut stated = zipped(&[("xl/workbook.xml", "")]);
    let directory = stated.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    stated[directory + 24..][..4].copy_from_slice(&(513_u32 << 20).to_le_bytes());
    import(stated, &[]).ends_with(2).says("unpacks to more than 512 MiB");
}

#[test]
fn an_encoding_is_named_and_never_guessed() {
    let sheet = b"name,challenge,hit dice\nD\xE9mon \x93X\x94,1,1\n";
    import(sheet, &[]).ends_with(2).says("workbook").says("windows-1252");
    import(sheet, &["--encoding", "windows-1252"]).ends_with(0).says("Démon “X”");
    import(sheet, &["--encoding", "western"]).ends_with(2).says("not an encoding");
}

#[test]
fn each_cell_gets_its_own_advice_whatever_is_wrong_with_the_names() {
    let sheet = "name,challenge,hit dice,strength,size\nA,1,1,14 (+2),Lorge\nA,1,1,--,Smoll\n,1,1,,Tony\n";
    let mut run = import(sheet, &[]).ends_with(2);
    for words in
        ["keep only `14`", "empty the cell", "declared twice", "has no name", "`Lorge`", "`Smoll`", "`Tony`"]
    {
        run = run.says(words);
    }
}
