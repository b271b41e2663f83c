//! Makes a well-typed game and some creatures from a seed. Its formulas meet blanks and failures often.

use fastrand::Rng;

pub struct Generated {
    pub files: Vec<(String, String)>,
    pub script: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Type {
    Number,
    Flag,
    Text,
    Dice,
    Row,
}

use Type::{Dice, Flag, Number, Row, Text};

const TYPES: [Type; 8] = [Number, Number, Number, Number, Flag, Text, Dice, Row];
const ROWS: [&str; 3] = ["Ash", "Elm", "Oak"];
const DECLARED: &str = "
table woods { size: integer, rare: optional number, rate: number = 1, note: optional text, gifts: list of charm, boon: optional text of gear }
table costs { price: number }
input a: integer
input b: integer = 0
input maybe: optional number
input tough: optional flag
input wood: woods = Elm
input other: optional woods
input title: optional text
input bite: dice = d6
input liked: list of woods = [Ash]
input friend: optional creature
let lift(g: gear) = g.total + g.level
let same(roll: dice) = roll
input points: integer for each w in woods = 0
";
const INPUTS: [(&str, Type); 8] = [
    ("a", Number),
    ("b", Number),
    ("maybe", Number),
    ("tough", Flag),
    ("wood", Row),
    ("other", Row),
    ("title", Text),
    ("bite", Dice),
];

struct Generator {
    rng: Rng,
    /// What a formula may read here.
    names: Vec<(String, Type)>,
    /// Each function takes two numbers.
    functions: Vec<(String, Type)>,
    groups: Vec<String>,
    /// Whether a formula may raise an error, which one in a script or a layout may not.
    may_raise: bool,
    /// Whether to keep to whole numbers, flags and rows, which the optimiser has a way of its own for.
    is_plain: bool,
    locals: usize,
}

impl Generated {
    pub fn new(seed: u64) -> Self {
        let mut it = Generator {
            rng: Rng::with_seed(seed),
            names: INPUTS.iter().map(|&(name, ty)| (name.to_owned(), ty)).collect(),
            functions: Vec::new(),
            groups: vec!["points".to_owned()],
            may_raise: false,
            is_plain: seed % 4 == 3,
            locals: 0,
        };
        // A cell that names its own row would be refused at load.
        let [first, second] = [1, 2]
            .map(|_| it.formula(Number, 2).replace("woods[Elm]", "wood").replace("woods[Oak]", "other"));
        let woods = format!(
            "Ash: {{ size: 1, rare: 1/2, note: pale, gifts: [Luck], boon: 'level {{level}}' }}\nElm: {{ size: 0, rate: '= {first}' }}\nOak: {{ size: '= {second}', rare: 3 }}"
        );
        it.may_raise = true;
        let rules = it.rules();
        it.may_raise = false;
        let layout = format!(
            "layout {{ section \"S\" {{ show {} as \"x\"\nshow other stats }} }}",
            it.formula(Text, 2)
        );
        let script = (0..8)
            .fold("use g\narchetype \"Base\" { b: += 1, charm: Luck }\n".to_owned(), |script, index| {
                script + &it.creature(index)
            });
        let files = [
            ("game.yaml", "title: G".to_owned()),
            ("main.rules", format!("{DECLARED}{rules}{layout}")),
            ("woods.yaml", woods),
            ("costs.yaml", "1: { price: 2 }\n3: { price: 1/3 }\n4-6: { price: 5 }".to_owned()),
        ];
        Self { files: files.map(|(name, text)| (name.to_owned(), text)).into(), script }
    }
}

impl Generator {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn rules(&mut self) -> String {
        let mut rules = String::new();
        for index in 0..10 {
            rules += &self.definition(index);
        }
        let own = [("level", Number), ("kind", Row), ("name", Text)];
        let part = self.with_names(&own, |it| {
            let (weight, check) = (it.formula(Number, 2), it.formula(Flag, 2));
            let from = it.pick(&["level", "max(level, creature.gear[other].total otherwise 0)", "level + (like.total otherwise 0)", "sum(lift(g) for each g in gear)"]);
            format!(
                "part charm in creature, gear stacks {{ stat reach = owner.level otherwise 0 }}\ngrant wood.gifts\n\
 part gear(kind: woods) in creature, gear {{\ngrant kind.gifts\ninput like: optional gear\ninput level: integer = 1\nstat boon = kind.boon\nstat weight = {weight}\nstat total = {from}\n\
                 warning rule when {check} or earlier_with_same(weight) is given \"{{name}}\"\n}}\n"
            )
        });
        rules += &part;
        for index in 10..14 {
            let (item, ty) = (self.local(), self.pick(&[Number, Number, Flag]));
            let read = format!("{item}.weight");
            let body =
                self.with_names(&[(&read, Number), (&format!("{item}.kind"), Row)], |it| it.formula(ty, 2));
            let fold =
                self.pick(if ty == Flag { &["any", "all", "count"] } else { &["sum", "max", "first"] });
            rules += &format!(
                "stat s{index} = {fold}({body} for each {item} in gear{})\n",
                self.pick(&["", " at any depth"])
            );
        }
        let check = self.formula(Flag, 3);
        let (filter, each) = self.with_names(&[("w", Row)], |it| (it.formula(Flag, 1), it.formula(Flag, 2)));
        rules
            + &format!(
                "error rule when {check} at a \"has {{a}} and {{maybe}}\"\n\
             warning rule for each w in woods where {filter} when {each} at points[w] \"in {{w}}\"\n"
            )
    }

    fn definition(&mut self, index: usize) -> String {
        let (name, ty) =
            (format!("s{index}"), self.pick(&TYPES[..if self.is_plain { 5 } else { TYPES.len() }]));
        match self.rng.u8(..8) {
            0 | 1 => {
                let body = self.with_names(&[("x", Number), ("y", Number)], |it| it.formula(ty, 2));
                self.functions.push((name.clone(), ty));
                format!("let {name}(x, y) = (if yes then \n {body} else \n {})\n", self.formula(ty, 0))
            }
            2 => {
                let body = self.with_names(&[("w", Row)], |it| it.formula(Number, 2));
                self.groups.push(name.clone());
                format!("let {name} for each w in woods = {body}\n")
            }
            role => {
                let body = self.formula(ty, 3);
                self.names.push((name.clone(), ty));
                format!("{} {name} = \n {body}\n", if role < 6 { "let" } else { "stat" })
            }
        }
    }

    fn creature(&mut self, index: usize) -> String {
        let mut entries = vec![format!("a: {}", self.rng.i8(-1..5))];
        let formula = self.formula(Number, 1).replace(['{', '}'], "");
        let optional = [
            self.pick(&[
                "b: 3",
                "b: -2",
                "b: +2",
                "b: += a",
                "b: = inherited * 2",
                &format!("b: = {formula}"),
            ])
            .to_owned(),
            format!("maybe: {}", self.pick(&["0", "1/2", "3", "9000000000000000000"])),
            format!("tough: {}", self.pick(&["yes", "no"])),
            format!("wood: {}", self.pick(&ROWS)),
            format!("other: {}", self.pick(&ROWS)),
            "title: Ash".to_owned(),
            format!("liked: [Oak, {}]", self.pick(&ROWS[..2])),
            if index > 0 { format!("friend: C{}", self.rng.usize(..index)) } else { String::new() },
            "gear \"Bag\": Oak { level: += 1, gear: Ash { like: Bag } }".to_owned(),
            "bite: 2d6+1".to_owned(),
            format!("points {{ ash: {}, oak: 1 }}", self.rng.u8(..3)),
            format!("gear: {} {{ level: {}, expect {{ weight: 1 }} }}", self.pick(&ROWS), self.rng.u8(..3)),
            format!("gear: {}", self.pick(&ROWS)),
        ];
        entries.extend(optional.into_iter().filter(|_| self.rng.u8(..5) < 3));
        format!("creature \"C{index}\" extends \"Base\" {{\n{}\n}}\n", entries.join("\n"))
    }

    fn local(&mut self) -> String {
        self.locals += 1;
        format!("i{}", self.locals)
    }

    /// Each name is listed several times, so that formulas do read it.
    fn with_names<R>(&mut self, names: &[(&str, Type)], make: impl FnOnce(&mut Self) -> R) -> R {
        let known = self.names.len();
        self.names
            .extend(names.iter().cycle().take(3 * names.len()).map(|&(name, ty)| (name.to_owned(), ty)));
        let made = make(self);
        self.names.truncate(known);
        made
    }

    /// A formula that needs no brackets around it.
    fn formula(&mut self, ty: Type, depth: usize) -> String {
        let Some(inner) = depth.checked_sub(1).filter(|_| self.rng.u8(..8) > 0) else { return self.leaf(ty) };
        let functions: Vec<String> =
            self.functions.iter().filter(|it| it.1 == ty).map(|it| it.0.clone()).collect();
        let shape = match self.rng.u8(..16) {
            0 => self.pick(&["(if F then @ else @)", "(@ when F)"]),
            1 | 2 => self.pick(&["(@ otherwise @)", "(@ otherwise @)", "first(@, @)"]),
            3 if self.may_raise && self.rng.bool() => "(@ otherwise error raised \"lacks {b}\")",
            4..8 if !functions.is_empty() => {
                let function = &functions[self.rng.usize(..functions.len())];
                return format!("{function}({}, {})", self.formula(Number, inner), self.leaf(Number));
            }
            _ if self.is_plain && ty == Number => self.pick(&[
                "(N + N)",
                "(N - N)",
                "(N * N)",
                "(1 * (N + N))",
                "min(N, N)",
                "max(N, N)",
                "R.size",
                "R.rare",
                "G[R]",
                "costs[N].price",
                "count(gear)",
            ]),
            _ if self.is_plain && ty == Flag => self.pick(&[
                "(N < N)",
                "(N == N)",
                "(R != R)",
                "(F and F)",
                "(F or F)",
                "(not F)",
                "(N is given)",
            ]),
            8 | 9 if matches!(ty, Number | Flag | Text) => return self.looped(ty, inner),
            _ => self.pick(match ty {
                Number => &[
                    "(N + N)",
                    "(N - N + N)",
                    "(N + (N / 2 + N / 2))",
                    "(N * N)",
                    "(1 * N)",
                    "(N / N)",
                    "(-N)",
                    "(N ^ 2)",
                    "min(N, N)",
                    "max(N, N)",
                    "sum(N, N)",
                    "round_down(N)",
                    "mod(N, 3)",
                    "count(F)",
                    "count(N, F)",
                    "average(D)",
                    "chance(D >= N)",
                    "chance(N < d4 and F)",
                    "chance(D > d6)",
                    "average(max(D - N, 0))",
                    "average(n * N for each n in D)",
                    "round(sqrt(N))",
                    "count_distinct(T, T)",
                    "R.size",
                    "R.rare",
                    "R.rate",
                    "costs[N].price",
                    "G[R]",
                    "G[R]",
                    "friend.a",
                    "friend.wood.size",
                    "count(charm at any depth)",
                    "count(liked - R)",
                ][..],
                Flag => &[
                    "(N < N)",
                    "(N >= N)",
                    "(N == N)",
                    "(R != R)",
                    "(R > R)",
                    "(T == T)",
                    "(F and F)",
                    "(F or F)",
                    "(not F)",
                    "(N is given)",
                    "(T is not given)",
                    "(N in costs)",
                    "(R in liked)",
                    "(R in [R, R])",
                    "contains(T, T)",
                ],
                Text => &[
                    "\"{N} of {R}\"",
                    "\"{T}{D}\"",
                    "join(N, T, F)",
                    "signed(N)",
                    "decimal(N, 2)",
                    "plural(N, \"x\")",
                    "R.note",
                ],
                Dice => &[
                    "(D + N)",
                    "(D + (N / 2 + N / 2))",
                    "(N + D - N)",
                    "(N * D)",
                    "(D + D)",
                    "dice(N, 6)",
                    "(D - d4)",
                    "keep_highest(D, N)",
                    "(if F then D else N)",
                ],
                Row => &["woods[T]", "(if F then R else R)"],
            }),
        };
        shape.chars().map(|hole| self.fill(hole, ty, inner)).collect()
    }

    fn fill(&mut self, hole: char, own: Type, depth: usize) -> String {
        match hole {
            '@' => self.formula(own, depth),
            'N' => self.formula(Number, depth),
            'F' => self.formula(Flag, depth),
            // A text that is only words would be read as a row's name, and checked at load.
            'T' => format!("join({})", self.formula(Text, depth)),
            // One roll may not be named twice in a chance.
            'D' if own == Number => format!("same({})", self.formula(Dice, depth)),
            'D' => self.formula(Dice, depth),
            'R' => self.formula(Row, depth),
            'G' => self.groups[self.rng.usize(..self.groups.len())].clone(),
            letter => letter.to_string(),
        }
    }

    fn looped(&mut self, ty: Type, depth: usize) -> String {
        let fold = self.pick(match ty {
            Number => &["sum", "sum", "sum", "product", "min", "max", "first", "count"][..],
            Flag => &["any", "all"],
            _ => &["join"],
        });
        let (known, mut loops) = (self.names.len(), String::new());
        for _ in 0..self.pick(&[1, 1, 1, 2]) {
            let item = self.local();
            let (over, item_type) =
                self.pick(&[("woods", Row), ("woods", Row), ("liked", Row), ("1 to a", Number)]);
            self.names.extend(std::iter::repeat_n((item.clone(), item_type), 4));
            loops += &format!(" for each {item} in {over}");
            if self.rng.bool() {
                loops += &format!(" where {}", self.formula(Flag, depth.min(1)));
            }
        }
        let body = self.formula(ty, depth);
        self.names.truncate(known);
        format!("{fold}({body}{loops})")
    }

    fn leaf(&mut self, ty: Type) -> String {
        let names: Vec<&String> = self.names.iter().filter(|it| it.1 == ty).map(|it| &it.0).collect();
        if self.rng.u8(..3) > 0 {
            return names[self.rng.usize(..names.len())].clone();
        }
        let constant = self.pick(match ty {
            Number => &["0", "1", "1", "2", "3", "(1 / 2)"][..],
            Flag => &["yes", "no"],
            Text => &["\"oak\"", "\"Yew\""],
            Dice => &["d6", "2d6", "d4!", "3d4kh1"],
            Row => &["woods[Ash]", "woods[Elm]", "woods[Oak]"],
        });
        constant.to_owned()
    }
}
