//! The names and values in a `.env` file.

/// The error quotes nothing from the file, since any of it may be a secret.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("line {line} is not NAME=value; put a value with $, \\ or a quote in 'single quotes'")]
pub struct EnvFileError {
    line: usize,
}

/// Returns the entries in order, with their names in upper case. Any line ending is accepted.
pub fn parse(bytes: &[u8]) -> Result<Vec<(String, String)>, EnvFileError> {
    // `decode` switches to UTF-16 on a byte order mark. Text pasted from a web page may have no-break spaces.
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let text = Vec::from_iter(lines.iter().map(|line| with_spaces_quoted(line))).join("\n");
    // dotenvy's own errors quote the line, so each entry is paired with its line's number.
    let lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let entries = dotenvy::from_read_iter(text.as_bytes()).zip(lines).map(|(entry, (line, written))| match entry {
        Ok((name, value)) if !has_bare_dollar(written) => Ok((name.to_ascii_uppercase(), value)),
        _ => Err(EnvFileError { line }),
    });
    entries.collect()
}

/// Quotes a plain value that has spaces, which dotenvy refuses. A Matrix recovery key is written that way.
fn with_spaces_quoted(line: &str) -> String {
    let Some((name, rest)) = line.split_once('=') else { return line.to_owned() };
    let value = rest.split(" #").next().unwrap_or(rest).trim();
    let is_plain = !line.starts_with('#') && !value.contains(['\'', '"', '\\', '\t']);
    if is_plain && value.contains(' ') { format!("{name}=\"{value}\"") } else { line.to_owned() }
}

/// Detects an unquoted `$`. Like a shell, dotenvy silently reads `pa$word` as `pa`, and cannot be told not to.
fn has_bare_dollar(line: &str) -> bool {
    let value = line.split_once('=').map_or("", |(_, value)| value.trim_start());
    let unprotected = match value.strip_prefix('\'') {
        Some(quoted) => quoted.rsplit_once('\'').and_then(|(_, rest)| rest.split(' ').next()).unwrap_or(""),
        None => value,
    };
    unprotected.replace("${", "").replace("\\$", "").contains('$')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(file: impl AsRef<[u8]>) -> Result<Vec<String>, EnvFileError> {
        Ok(parse(file.as_ref())?.into_iter().map(|(name, value)| format!("{name}={value}")).collect())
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
            b"  # caf\xe9's\nA='abc.def' # for $5\nB=7\nC=''".into(),
            "  export a = \"abc.def\"  \n\nb=7 # it's a few\nC= # none".into(),
            "\u{a0}export\u{a0}A\u{a0}=\u{a0}abc.def\u{a0}\n\u{a0}\nB=7\u{a0}# a few\nC=\u{a0}".into(),
        ];
        for file in files {
            assert_eq!(read(&file).unwrap(), ["A=abc.def", "B=7", "C="], "{}", file.escape_ascii());
        }
    }

    #[test]
    fn a_password_stays_whole_in_each_way_that_a_shell_has_to_write_it() {
        for (written, password) in [
            ("'pa$word'", "pa$word"),
            (r"pa\$word", "pa$word"),
            (r#""pa\$word""#, "pa$word"),
            (r"pa\ word", "pa word"),
            (r"'it'\''s $5'", "it's $5"),
            ("pa#word", "pa#word"),
            ("EsTc 2LbF  Zk9p", "EsTc 2LbF  Zk9p"),
            (" EsTc 2LbF # it's the key", "EsTc 2LbF"),
        ] {
            assert_eq!(read(format!("A={written}")).unwrap(), [format!("A={password}")]);
        }
    }

    #[test]
    fn a_name_in_braces_is_replaced_from_an_earlier_line() {
        let file = "SAISHO_A=x\nSAISHO_B=${SAISHO_A}\nC=\"${SAISHO_B}/y\"";
        assert_eq!(read(file).unwrap(), ["SAISHO_A=x", "SAISHO_B=x", "C=x/y"]);
    }

    #[test]
    fn a_fault_is_given_by_its_line() {
        for line in ["A hunter2", "A: hunter2", "A='hunter2", "A=pa$word", "A=\"pa$word\"", "A='pa'$word", "A=a $b"] {
            for end in ["\n", "\r\n", "\r"] {
                assert_eq!(read(["# é", "", line, "B=x"].join(end)), Err(EnvFileError { line: 3 }), "{line}");
            }
        }
    }
}
