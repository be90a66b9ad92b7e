//! The names and values in a `.env` file.

use adotenv::{
    BareKeys, ColumnEncoding, Dialect, ExpandOptions, LineIndex, LookupOrder, Multiline, OperatorSet, ReferenceRules,
    ResolveError, Unresolved, Whitespace,
};

const DIALECT: Dialect = Dialect::PORTABLE
    // Text pasted from a web page has no-break spaces.
    .with_whitespace(Whitespace::Unicode)
    .with_bare_keys(BareKeys::Error)
    // Or a quote left open would take the next settings into its value.
    .with_multiline(Multiline::NONE);

const EXPANSION: ExpandOptions = ExpandOptions::portable()
    // Only `${NAME}` is replaced, so that a password such as `pa$word` stays whole.
    .with_rules(ReferenceRules::PORTABLE.with_operators(OperatorSet::Braced))
    .with_lookup_order(LookupOrder::CallerFirst)
    .with_unresolved(Unresolved::Error);

/// It holds no text from the file, since any of it may be a secret.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum EnvFileError {
    #[error("line {0} of .env is not NAME=value, NAME='value' or NAME=\"value\"")]
    Syntax(usize),
    #[error(
        "line {0} of .env uses a ${{NAME}} that is not set above it or in the environment; \
         to keep it as written, put the value in 'single quotes'"
    )]
    UnsetName(usize),
    #[error("a value in .env is too long once each ${{NAME}} in it is replaced")]
    TooLong,
}

/// Reads the file as any editor saves it, and gives its entries in order, with their names in upper case.
///
/// `${NAME}` takes its value from `environment`, or else from an earlier line.
pub fn parse(
    bytes: &[u8],
    environment: impl Fn(&str) -> Option<String>,
) -> Result<Vec<(String, String)>, EnvFileError> {
    // A byte order mark turns this to UTF-16.
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let file = adotenv::parse_strict_with(&text, DIALECT).map_err(|fault| EnvFileError::Syntax(fault.line()))?;
    let expanded = file.resolve(environment, &EXPANSION).map_err(|error| match error {
        ResolveError::Unresolved { span, .. } => {
            let position = LineIndex::new(&text).to_position(span.start, ColumnEncoding::Utf8);
            EnvFileError::UnsetName(position.map_or(0, |position| position.line) + 1)
        }
        // The other faults are of forms that `EXPANSION` leaves off.
        _ => EnvFileError::TooLong,
    })?;
    let entries = expanded.entries().iter();
    Ok(entries.map(|entry| (entry.key.to_ascii_uppercase(), entry.value.clone().unwrap_or_default())).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As `NAME=value`, in an environment that holds only `HOME`.
    fn read(file: impl AsRef<[u8]>) -> Result<Vec<String>, EnvFileError> {
        let entries = parse(file.as_ref(), |name| (name == "HOME").then(|| "/home/ann".to_owned()))?;
        Ok(entries.into_iter().map(|(name, value)| format!("{name}={value}")).collect())
    }

    #[test]
    fn a_file_reads_the_same_from_any_editor() {
        let plain = "# costs $5, or ${MORE}, and isn't 'cheap\nA=abc.def\nB=7\nC=\n";
        let utf16 = |order: fn(u16) -> [u8; 2]| format!("\u{feff}{plain}").encode_utf16().flat_map(order).collect();
        let files: [Vec<u8>; 8] = [
            plain.into(),
            format!("\u{feff}{}", plain.replace('\n', "\r\n")).into(),
            plain.replace('\n', "\r").into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            b"# caf\xe9\nA='abc.def'\nB=7\nC=''".into(),
            "  export a = \"abc.def\"  \n\nb=7 # for $5\nC= # none".into(),
            "\u{a0}export\u{a0}A\u{a0}=\u{a0}abc.def\u{a0}\n\u{a0}\nB=7\u{a0}# a few\nC=\u{a0}".into(),
        ];
        for file in files {
            assert_eq!(read(&file).unwrap(), ["A=abc.def", "B=7", "C="], "{}", file.escape_ascii());
        }
    }

    #[test]
    fn a_password_stays_whole() {
        for password in ["pa$word", "pa$$word", "pa$HOME", "pa$", "pa${word", "$(date)", "pa#word", r"pa\word", "a b=c"]
        {
            for quote in ["", "'", "\""] {
                assert_eq!(read(format!("A={quote}{password}{quote}")).unwrap(), [format!("A={password}")]);
            }
        }
        assert_eq!(read(r#"A='${HOME} #\\"'"#).unwrap(), [r#"A=${HOME} #\\""#]);
        assert_eq!(read(r#"A="it's \${HOME} \"\\""#).unwrap(), [r#"A=it's ${HOME} "\"#]);
    }

    #[test]
    fn a_name_in_braces_is_replaced_from_the_environment_or_an_earlier_line() {
        assert_eq!(read("A=x\nB=${A}\nC=\"${B}/y\"").unwrap(), ["A=x", "B=x", "C=x/y"]);
        assert_eq!(read("HOME=/tmp\nB=${HOME}/saisho").unwrap(), ["HOME=/tmp", "B=/home/ann/saisho"]);
    }

    #[test]
    fn a_fault_is_given_by_its_line() {
        for (line, fault) in [
            ("A hunter2", EnvFileError::Syntax(2)),
            ("hunter2", EnvFileError::Syntax(2)),
            ("A: hunter2", EnvFileError::Syntax(2)),
            ("A='hunter2", EnvFileError::Syntax(2)),
            ("A='hunter'2", EnvFileError::Syntax(2)),
            ("A=${hunter2}", EnvFileError::UnsetName(2)),
            ("A=${LATER}", EnvFileError::UnsetName(2)),
        ] {
            for end in ["\n", "\r\n", "\r"] {
                assert_eq!(read(["# é", line, "LATER=x'"].join(end)).unwrap_err(), fault, "{line}");
            }
        }
    }
}
