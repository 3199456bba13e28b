//! How much closer or further apart a font sets two glyphs.

use std::collections::BTreeSet;

use skrifa::raw::TableProvider;
use skrifa::raw::tables::gpos::{PairPos, PositionSubtables};
use skrifa::raw::tables::kern::SubtableKind;
use skrifa::{FontRef, GlyphId};

/// No real font has more lookups or features for this, or more subtables in a lookup.
const MOST: usize = 256;

/// In the font's own units, from its `GPOS` table or else the older `kern`.
pub(crate) fn of(font: &FontRef<'_>, left: GlyphId, right: GlyphId) -> i32 {
    by_gpos(font, left, right).or_else(|| by_kern(font, left, right)).unwrap_or(0)
}

fn by_gpos(font: &FontRef<'_>, left: GlyphId, right: GlyphId) -> Option<i32> {
    let gpos = font.gpos().ok()?;
    let (features, lookups) = (gpos.feature_list().ok()?, gpos.lookup_list().ok()?);
    let records = features.feature_records().iter().filter(|it| it.feature_tag() == "kern");
    let kerns = records.take(MOST).filter_map(|it| it.feature(features.offset_data()).ok());
    // Each script lists the feature again.
    let indices =
        kerns.flat_map(|it| it.lookup_list_indices().iter().take(MOST).map(|at| at.get()));
    let amounts = BTreeSet::from_iter(indices).into_iter().take(MOST).filter_map(|index| {
        let lookup = lookups.lookups().get(index.into()).ok()?;
        let PositionSubtables::Pair(tables) = lookup.subtables().ok()? else { return None };
        tables.iter().take(MOST).find_map(|table| in_table(&table.ok()?, left, right))
    });
    amounts.map(i32::from).reduce(|sum, amount| sum + amount)
}

fn in_table(table: &PairPos<'_>, left: GlyphId, right: GlyphId) -> Option<i16> {
    let advance = match table {
        PairPos::Format1(pairs) => {
            let set = pairs.pair_sets().get(pairs.coverage().ok()?.get(left)? as usize).ok()?;
            set.find_pair_value_record(right.try_into().ok()?)?.value_record1().x_advance()
        }
        PairPos::Format2(classes) => {
            classes.coverage().ok()?.get(left)?;
            let (first, second) = (classes.class_def1().ok()?, classes.class_def2().ok()?);
            classes.value_record_refs(first.get(left) as u16, second.get(right) as u16)?[0]
                .x_advance()
        }
        _ => return None,
    };
    Some(advance.unwrap_or(0))
}

fn by_kern(font: &FontRef<'_>, left: GlyphId, right: GlyphId) -> Option<i32> {
    let tables = font.kern().ok()?.subtables().take(MOST).flatten();
    tables.filter(|it| it.is_horizontal() && !it.is_cross_stream()).find_map(|table| {
        let SubtableKind::Format0(pairs) = table.kind().ok()? else { return None };
        pairs.kerning(left, right)
    })
}
