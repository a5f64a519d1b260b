//! File names for cards that are safe on every system, whatever a shape is called.

/// One name for each id, without an extension, and distinct even where letter case is not.
/// An id ends in a dash and a number, so it can be no device's name, nor `back`.
pub fn file_stems<'a>(ids: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken: Vec<String> = Vec::new();
    let stem = |id: &str| {
        let safe = |(i, c): (usize, char)| if c.is_alphanumeric() || c == '-' && i > 0 { c } else { '_' };
        let plain: String = id.chars().enumerate().map(safe).collect();
        let mut stem = plain.clone();
        for copy in 2.. {
            if !taken.contains(&stem.to_uppercase()) {
                break;
            }
            stem = format!("{plain}_{copy}");
        }
        taken.push(stem.to_uppercase());
        stem
    };
    ids.map(stem).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn odd_ids_become_distinct_plain_names() {
        let ids = ["star-2", "../up-1", "a/b-1", "a:b-1", "A*B-1", "-rf-3", "CON.x-1", "liść-4"];
        let stems = ["star-2", "___up-1", "a_b-1", "a_b-1_2", "A_B-1_3", "_rf-3", "CON_x-1", "liść-4"];
        assert_eq!(super::file_stems(ids.into_iter()), stems);
    }
}
