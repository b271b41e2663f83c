//! Small random games, with few enough builds to try each.

use fastrand::Rng;

pub const KINDS: [&str; 3] = ["Axe", "Bow", "Cap"];
pub const SIZES: [&str; 3] = ["Low", "Mid", "Top"];

pub struct Generated {
    pub files: Vec<(String, String)>,
    pub goal: String,
    pub condition: String,
    /// The least of the four values that each amount may have.
    pub floor: i64,
    /// Whether a part's `level` is compared with those of earlier parts.
    pub level_is_position: bool,
}

struct Generator {
    rng: Rng,
    /// The lets that are declared so far.
    lets: usize,
}

impl Generated {
    pub fn new(seed: u64) -> Self {
        let mut it = Generator { rng: Rng::with_seed(seed), lets: 0 };
        let (floor, level_is_position) = (it.rng.i64(-1..=0), it.rng.u8(..4) == 0);
        let price = it.pick(&[
            "kind.cost",
            "kind.cost * (1 + level)",
            "kind.cost + level / 2",
            "kind.cost * (if earlier_with_same(kind) is given then 2 else 1)",
        ]);
        let own_check = match level_is_position {
            true => "earlier_with_same(level) is given",
            false => it.pick(&[
                "no",
                "earlier_with_same(kind) is given",
                "kind.needs is given and kind.needs not in gear",
                "level > pts[X]",
                "kind.gain > 1 and level == 0",
            ]),
        };
        let bounds = match it.rng.bool() {
            true => format!("builder chooses pts from {floor} to {}", floor + 3),
            false => format!(
                "builder chooses pts\nerror range for each p in pools when pts[p] < {floor} or pts[p] > {} \"\"",
                floor + 3
            ),
        };
        let mut rules = format!(
            "table pools {{ rate: number }}\ntable sizes {{ bonus: integer, cap: optional integer, fits: list of kinds }}\n\
             table kinds {{ cost: number, gain: integer, needs: optional kinds, brings: list of perk }}\ntable prices {{ price: number }}\n\
             input pts: integer for each p in pools = 0\ninput size: sizes = Mid\n\
             part perk in gear {{ input worth: integer }}\n\
             part gear(kind: kinds) {{ grant kind.brings\ninput level: integer = 0\nstat price = {price}\nerror own when {own_check} \"\" }}\n\
             {bounds}\nbuilder chooses size\nbuilder chooses gear up to 2\nbuilder chooses gear.level from 0 to 1\n"
        );
        for number in 0..3 {
            rules += &format!("{} v{number} = {}\n", it.pick(&["let", "stat"]), it.number(2));
            it.lets += 1;
        }
        let spent =
            it.pick(&["pts[p] * p.rate", "pts[p] * (pts[p] + 1) / 2", "(prices[pts[p]].price otherwise 0)"]);
        rules +=
            &format!("stat spent = sum({spent} for each p in pools) + sum(g.price for each g in gear)\n");
        rules += &format!(
            "error over when spent > {} \"\"\nerror other when {} \"\"\n",
            it.rng.u8(1..8),
            it.flag(2)
        );
        let mut small = || it.rng.i64(-1..=3);
        let tables = [
            ("game", "title: Generated".to_owned()),
            ("pools", format!("X: {{ rate: {} }}\nY: {{ rate: 1/2 }}", small().max(1))),
            (
                "sizes",
                format!(
                    "Low: {{ bonus: {}, cap: 1, fits: [Axe] }}\nMid: {{ bonus: 0 }}\nTop: {{ bonus: {}, cap: \"= pts[Y]\", fits: [Bow, Cap] }}",
                    small(),
                    small()
                ),
            ),
            (
                "kinds",
                format!(
                    "Axe: {{ cost: {}, gain: {} }}\nBow: {{ cost: 3/2, gain: {}, needs: Axe }}\nCap: {{ cost: {}, gain: 2, brings: ['perk \"Luck\" {{ worth: 3 }}'] }}",
                    small(),
                    small(),
                    small(),
                    small()
                ),
            ),
            ("prices", format!("0-1: {{ price: {} }}\n2: {{ price: 3 }}\n4+: {{ price: 7 }}", small())),
        ];
        let tables = tables.into_iter().map(|(name, rows)| (format!("{name}.yaml"), rows));
        let files = tables.chain([("all.rules".to_owned(), rules)]).collect();
        Self { files, goal: it.number(3), condition: it.flag(2), floor, level_is_position }
    }
}

impl Generator {
    fn pick(&mut self, options: &[&'static str]) -> &'static str {
        options[self.rng.usize(..options.len())]
    }

    fn number(&mut self, depth: u32) -> String {
        if depth == 0 || self.rng.u8(..8) == 0 {
            return match self.rng.u8(..10) {
                0 => format!("({})", self.rng.i64(-2..=4)),
                1 | 2 if self.lets > 0 => format!("v{}", self.rng.usize(..self.lets)),
                3..=6 => self.pick(&["pts[X]", "pts[Y]"]).to_owned(),
                _ => self
                    .pick(&[
                        "size.bonus",
                        "(size.cap otherwise 2)",
                        "count(gear)",
                        "sum(g.kind.gain for each g in gear)",
                        "sum(g.level * pts[X] for each g in gear where g.kind != Bow)",
                        "(max(g.kind.gain + g.level for each g in gear) otherwise 0)",
                        "(min(g.kind.cost for each g in gear) otherwise 1)",
                        "product(g.kind.gain for each g in gear)",
                        "count_distinct(g.kind for each g in gear)",
                        "count(g.kind in size.fits for each g in gear)",
                        "sum(k.worth for each g in gear for each k in g.perk)",
                        "sum(n for each n in 1 to pts[Y])",
                        "(gear[Axe].kind.gain otherwise 0)",
                    ])
                    .to_owned(),
            };
        }
        let (a, b) = (self.number(depth - 1), self.number(depth - 1));
        match self.rng.u8(..22) {
            0..=3 => format!("({a} + {b})"),
            4 | 5 => format!("({a} - {b} + 1)"),
            6 | 7 => format!("({a} * {b})"),
            8 => format!("({a} / {b})"),
            9 => format!("min({a}, {b})"),
            10 => format!("max({a}, {b}, 0)"),
            11 | 12 => format!(
                "{}(({a} + {b}) / {})",
                self.pick(&["round", "round_up", "round_down"]),
                self.rng.u8(2..5)
            ),
            13 => format!("abs({a} - {b})"),
            14 => format!("mod({a}, {})", self.pick(&["2", "3", "-2"])),
            15 => format!("({a} ^ 2)"),
            16 => format!("(prices[{a}].price otherwise {b})"),
            17 => format!("(({a} when {}) otherwise {b})", self.flag(depth - 1)),
            18 => self
                .pick(&[
                    "size.cap",
                    "average(d6 + pts[X])",
                    "round_down(sqrt(abs(pts[X] + pts[Y])))",
                    "chance(d6 > pts[Y])",
                ])
                .to_owned(),
            _ => format!("(if {} then {a} else {b})", self.flag(depth - 1)),
        }
    }

    fn flag(&mut self, depth: u32) -> String {
        match self.rng.u8(..10) {
            0 | 1 if depth > 0 => {
                format!("({} {} {})", self.flag(depth - 1), self.pick(&["and", "or"]), self.flag(depth - 1))
            }
            2 if depth > 0 => format!("(not {})", self.flag(depth - 1)),
            3 => self
                .pick(&[
                    "(size == Top)",
                    "(size < Top)",
                    "(Bow in gear)",
                    "(size.cap is given)",
                    "any(g.level > 0 for each g in gear)",
                    "all(g.kind in size.fits for each g in gear)",
                    "(\"{size}\" == \"low\")",
                    // No constraint can follow this one.
                    "contains(join(g.kind for each g in gear) otherwise \"\", \"cap\")",
                ])
                .to_owned(),
            _ => format!(
                "({} {} {})",
                self.number(depth.min(1)),
                self.pick(&["<", "<=", ">", ">=", "==", "!="]),
                self.number(depth.min(1))
            ),
        }
    }
}
