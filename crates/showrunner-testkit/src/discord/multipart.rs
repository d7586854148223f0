//! The `multipart/form-data` bodies that carry attachments.

pub(super) struct Part<'a> {
    pub name: &'a str,
    pub filename: Option<&'a str>,
    pub bytes: &'a [u8],
}

pub(super) fn parts<'a>(body: &'a [u8], boundary: &str) -> Option<Vec<Part<'a>>> {
    let (_, mut rest) = split(body, format!("--{boundary}").as_bytes())?;
    let delimiter = format!("\r\n--{boundary}");
    let mut parts = Vec::new();
    while !rest.starts_with(b"--") {
        let (part, after) = split(rest, delimiter.as_bytes())?;
        let (headers, bytes) = split(part, b"\r\n\r\n")?;
        let headers = str::from_utf8(headers).ok()?;
        let quoted = |key| Some(headers.split_once(key)?.1.split_once('"')?.0);
        parts.push(Part { name: quoted(" name=\"")?, filename: quoted(" filename=\""), bytes });
        rest = after;
    }
    Some(parts)
}

fn split<'a>(bytes: &'a [u8], at: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
    let start = bytes.windows(at.len()).position(|window| window == at)?;
    Some((&bytes[..start], &bytes[start + at.len()..]))
}
