//! The words on the sheet.

crate::locale::messages! {
    "paper.ftl";
    Title = "paper-title",
    Code = "paper-code",
    Steps = "paper-steps",
    Glue = "paper-glue",
    Credit = "paper-credit",
}
