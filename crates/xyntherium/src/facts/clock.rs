//! Clock times, such as `9am`, `5:30 p.m.`, `17:00` and `noon`.

use super::tokens::{Class, Tokens};

/// The key of the time that starts at the token `index`, and the index of the token after it.
pub(super) fn read_time(tokens: Tokens<'_>, index: usize) -> Option<(String, usize)> {
    let (hour, minute, end) = match tokens.text(index) {
        "noon" | "midday" => (12, 0, index + 1),
        "midnight" => (0, 0, index + 1),
        _ => read_digits(tokens, index)?,
    };
    Some((format!("time:{hour:02}:{minute:02}"), end))
}

fn read_digits(tokens: Tokens<'_>, index: usize) -> Option<(u8, u8, usize)> {
    tokens.is(index, Class::Numeral).then_some(())?;
    let (hour, minute, end) = read_hour_and_minute(tokens, index)?;
    if let Some((offset, end)) = read_meridiem(tokens, end) {
        return (1..=12).contains(&hour).then(|| (hour % 12 + offset, minute.unwrap_or(0), end));
    }
    // In `9-5pm` and `2 to 4 pm`, the end of the range decides the half of the day.
    if matches!(tokens.text(end), "-" | "to" | "and")
        && (1..=12).contains(&hour)
        && let Some((last_hour, _, last_end)) = read_hour_and_minute(tokens, end + 1)
        && let Some((offset, _)) = read_meridiem(tokens, last_end)
    {
        let offset = if hour % 12 <= last_hour % 12 { offset } else { 12 - offset };
        return Some((hour % 12 + offset, minute.unwrap_or(0), end));
    }
    Some((hour, minute?, end))
}

fn read_hour_and_minute(tokens: Tokens<'_>, index: usize) -> Option<(u8, Option<u8>, usize)> {
    let follows_digits = tokens.is_attached(index)
        && (tokens.before(index, 1) == ":" || tokens.is(index.wrapping_sub(1), Class::Word));
    (tokens.is(index, Class::Numeral) && !follows_digits).then_some(())?;
    let hour = tokens.text(index).parse().ok().filter(|hour| *hour < 24)?;
    if !tokens.joins(index + 1, ":") {
        return Some((hour, None, index + 1));
    }
    let digits = Some(tokens.text(index + 2)).filter(|digits| digits.len() == 2)?;
    let minute = digits.parse().ok().filter(|minute| *minute < 60)?;
    // A key has no seconds.
    (!tokens.joins(index + 3, ":")).then_some((hour, Some(minute), index + 3))
}

/// The hours that `am` or `pm` adds, and the index of the token after it.
fn read_meridiem(tokens: Tokens<'_>, index: usize) -> Option<(u8, usize)> {
    [("am", 0), ("a . m .", 0), ("a . m", 0), ("pm", 12), ("p . m .", 12), ("p . m", 12)]
        .into_iter()
        .find_map(|(spelling, offset)| Some((offset, tokens.phrase(index, spelling)?)))
}
