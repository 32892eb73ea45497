//! Named patterns, each written in the filters that users type.

use super::{FilterBuilder, Mirroring, builder::AnyOf, tags, typed, value::BadValue};

pub(crate) struct Theme {
    /// What `--theme` takes.
    pub(crate) name: &'static str,
    /// What a menu shows.
    pub(crate) title: &'static str,
    /// A game must match one of these, for either side.
    pub(crate) forms: &'static [&'static str],
}

const fn theme(name: &'static str, title: &'static str, forms: &'static [&'static str]) -> Theme {
    Theme { name, title, forms }
}

/// Pawn structures, then attacks and sacrifices, then endings.
#[rustfmt::skip]
pub(crate) const THEMES: &[Theme] = &[
    theme("iqp", "Isolated queen's pawn", &[r#"pieces:"Pd4, no Pc, no Pe, no pd" for:6"#]),
    theme("hanging-pawns", "Hanging pawns", &[r#"pieces:"Pc4, Pd4, no Pb, no Pe, no pc, no pd" for:6"#]),
    theme("carlsbad", "Carlsbad structure", &[r#"pieces:"Pd4, Pe3, no Pc, pc6, pd5, no pe" for:6"#]),
    theme("maroczy", "Maróczy bind", &[r#"pieces:"Pc4, Pe4, no Pd, pd, no pc, no pe5" for:6"#]),
    theme("hedgehog", "Hedgehog", &[r#"pieces:"Pc4, no Pd, pa6, pb6, pd6, pe6, no pc" for:6"#]),
    theme("stonewall", "Stonewall", &[r#"pieces:"Pc3, Pd4, Pe3, Pf4" for:6"#]),
    theme("french-chain", "French pawn chain", &[r#"pieces:"Pd4, Pe5, pd5, pe6" for:6"#]),
    theme("kings-indian-chain", "King's Indian pawn chain", &[r#"pieces:"Pd5, Pe4, pd6, pe5" for:6"#]),
    theme("benoni", "Benoni structure", &[r#"pieces:"Pd5, Pe, no Pc, pc5, pd6, no pe" for:6"#]),
    theme("boleslavsky-hole", "Boleslavsky hole", &[r#"pieces:"Pe4, no Pd, pd6, pe5, no pc" for:6"#]),
    theme("opposite-castling", "Castling on opposite sides", &["played:O-O-O played:O-O"]),
    theme("rooks-on-seventh", "Two rooks on the seventh rank", &["pieces:2R7 for:2"]),
    theme("greek-gift", "Greek gift", &[r#"played:"Bxh7+ Kxh7 Ng5+""#]),
    theme("double-bishop-sacrifice", "Double bishop sacrifice", &[r#"played:"Bxh7+ Kxh7 Qh5+|Qxh5+ Kg8 Bxg7""#]),
    theme("queen-sacrifice", "Queen sacrifice", &[
        r#"played:"Q|QxP|QxN|QxB|QxR Px|Nx|Bx|Rx|Kx" material:KR*B*N*P*vKQQ*R*B*N*P* for:2"#,
    ]),
    theme("exchange-sacrifice", "Exchange sacrifice", &[
        r#"played:"RxN|RxB x" material:KQ*RB*N*P*vKQ*RRB*N*P* for:6"#,
        r#"played:"RxN|RxB x" material:KQ*B*N*P*vKQ*RB*N*P* for:6"#,
    ]),
    theme("underpromotion", "Underpromotion", &["played:=N|=B|=R"]),
    theme("pawn-ending", "Pawn ending", &["material:KPP*vKP* for:4"]),
    theme("rook-ending", "Rook ending", &["material:KRP*vKRP* for:4"]),
    theme("double-rook-ending", "Ending with four rooks", &["material:KRRP*vKRRP* for:4"]),
    theme("queen-ending", "Queen ending", &["material:KQP*vKQP* for:4"]),
    theme("knight-ending", "Knight ending", &["material:KNP*vKNP* for:4"]),
    theme("same-bishops", "Bishops of the same colour", &[r#"material:KBP*vKBP* pieces:"B light, b light" for:4"#]),
    theme("opposite-bishops", "Bishops of opposite colours", &[
        r#"material:KBP*vKBP* pieces:"B light, b dark" for:4"#,
        r#"material:KBP*vKBP* pieces:"B dark, b light" for:4"#,
    ]),
    theme("bishop-v-knight", "Bishop against knight", &["material:KBP*vKNP* for:4"]),
    theme("rook-v-minor", "Rook against bishop or knight", &["material:KRP*vKBP* for:4", "material:KRP*vKNP* for:4"]),
    theme("bishop-and-knight-mate", "Mating with bishop and knight", &["material:KBNvK for:4"]),
];

pub(super) fn named(name: &str) -> Option<&'static Theme> {
    let wanted = crate::text::folded(name).replace([' ', '_'], "-");
    THEMES.iter().find(|theme| theme.name == wanted)
}

/// A game has a theme by its moves, and a puzzle by its `Themes` tag.
pub(super) fn add(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    let Some(theme) = named(value) else { return tags::puzzle_theme(builder, value) };
    let mut tagged = FilterBuilder::new(Mirroring::AsGiven);
    tags::puzzle_theme(&mut tagged, value)?;
    let mut ways = Vec::new();
    for form in theme.forms {
        let terms = typed::terms(form).map_err(|error| error.to_string())?;
        for side in [Mirroring::AsGiven, Mirroring::Mirrored] {
            let mut own = FilterBuilder::new(side);
            own.variant = builder.variant;
            own.pattern.stretch = builder.pattern.stretch;
            own.read(&terms).map_err(|error| error.to_string())?;
            ways.push(own.tests);
            if !own.is_one_sided {
                break;
            }
        }
    }
    ways.push(tagged.tests);
    builder.require(AnyOf(ways));
    Ok(())
}
