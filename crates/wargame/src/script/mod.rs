//! A built-in rule set's dice procedures, which are written in the rules language so that house
//! rules can replace them.
//!
//! A [`Signature`] says what the rule set gives a procedure and takes from it. [`Scripts`] compiles
//! each to a [`Script`], which solves it once for each situation and then draws from the table.

mod call;
mod index;
mod names;
mod play;
mod signature;
mod tables;
mod values;

use std::sync::{Arc, Mutex};

pub use call::{Call, Marked};
use engine::input::{Fault, Parsed, Place, Source, unknown};
pub use index::ScriptIndex;
use language::{Memory, Procedures, Program, Trouble};
use names::{Origin, ScriptNames};
pub use signature::{Given, Is, Limit, Signature};
use tables::{Masks, Shared, Solved};

use crate::rulebook::{Fields, Modifiers, Rulebook, Tags};

/// A procedure, ready to play.
pub struct Script {
    pub modifiers: Modifiers,
    /// Whether it is the rule set's own, word for word.
    pub is_shipped: bool,
    signature: Box<Signature>,
    program: Program,
    sources: Vec<Origin>,
    masks: Masks,
    place: Place,
    bit: u32,
    fields: Arc<Fields>,
    trouble: Arc<Trouble>,
    by_situation: Memory<Solved>,
    shared: Mutex<Shared>,
}

/// Compiles the procedures of one rulebook.
pub struct Scripts<'a> {
    book: &'a Rulebook,
    tags: Tags,
    /// What the rule set calls a unit's Resolve, morale or the like.
    quality: &'static str,
    own: Procedures,
    index: ScriptIndex,
}

impl<'a> Scripts<'a> {
    /// `tags` are all that a unit can have.
    pub fn new(book: &'a Rulebook, tags: Tags, quality: &'static str) -> Parsed<Self> {
        let index = ScriptIndex::new(Arc::new(Fields::read(book)?), Arc::new(Trouble::default()));
        Ok(Self { book, tags, quality, own: book.own_procedures(), index })
    }

    pub fn read(&mut self, signature: &'static Signature) -> Parsed<Script> {
        let book = self.book;
        let formation = signature.words.unit.iter().find(|fact| fact.name == "formation");
        if let Some(fact) = formation.filter(|_| self.tags.formations.is_empty()) {
            let new = book.kinds("formations", fact.values)?.split_off(fact.values.len());
            self.tags.formations =
                new.into_iter().map(|(base, names)| (names[0].clone(), base)).collect();
        }
        let used = book.procedures.used_by(signature.name);
        let is_shipped = used.iter().all(|own| self.own.get(&own.name.text).is_none());
        if is_shipped {
            signature.limits.iter().try_for_each(|limit| limit.check(book))?;
        }
        let is_whole = signature.is_whole && is_shipped;
        let modifiers = Modifiers::read(book, signature.words, is_whole, &mut self.tags)?;
        let mut script = self.compile(signature, &book.procedures, modifiers)?;
        script.is_shipped = is_shipped;
        if !is_shipped {
            // Asking takes no tag's bit, since this one is never played.
            let (tags, none) = (self.tags.clone(), Modifiers::default());
            let shipped = self.compile(signature, &book.shipped, none);
            self.tags = tags;
            shipped.iter().for_each(|shipped| self.index.note_replaced(shipped));
        }
        script.bit = self.index.add(&script);
        Ok(script)
    }

    /// For a look-up chart that takes the place of `script`: the total, in hundredths, of those of
    /// its modifiers that only a procedure can work out, if there are any.
    pub fn for_chart(&mut self, script: &Script) -> Parsed<Option<Script>> {
        let Signature { name, words, sides, .. } = *script.signature;
        if let Some(own) = self.own.get(name) {
            return Err((own.name)
                .fault(format!("`{name}` is not played, since `{}` has a chart", words.section))
                .help("delete its `method = \"table\"`, and write `look up` in the procedure"));
        }
        if script.modifiers.unusual.is_empty() {
            return Ok(None);
        }
        let all = format!("{}.modifiers", words.section);
        let less = if sides == 2 { format!(" - {all} for enemy") } else { String::new() };
        let text = format!(
            "procedure {name}:\n total = {all}{less}\n \
             say \"Further modifiers come to {{total}}.\"\n \
             result 100 * total rounded to nearest"
        );
        let procedures = Procedures::parse(&Source::new("the chart's modifiers", text).whole())?;
        let result = Is::Whole(-1_000_000, 1_000_000);
        let signature = Signature { result, sets: &[], is_undecided: None, ..*script.signature };
        let unusual = Modifiers::only(script.modifiers.unusual.clone());
        self.compile(&signature, &procedures, unusual).map(Some)
    }

    fn compile(
        &mut self,
        signature: &Signature,
        procedures: &Procedures,
        modifiers: Modifiers,
    ) -> Parsed<Script> {
        let mut names = ScriptNames {
            book: self.book,
            signature,
            modifiers: &modifiers,
            fields: &self.index.fields,
            tags: &mut self.tags,
            quality: self.quality,
            sources: Vec::new(),
        };
        let wanted = signature.result.kind();
        let program = Program::of_procedure(procedures, signature.name, Some(&wanted), &mut names)?;
        let sources = names.sources;
        let place = procedures.get(signature.name).map(|own| own.name.place.clone());
        Ok(Script {
            masks: Masks::of(&program, &sources),
            place: place.ok_or_else(|| Fault::new(format!("no `{}`", signature.name)))?,
            signature: Box::new(*signature),
            program,
            sources,
            modifiers,
            fields: Arc::clone(&self.index.fields),
            trouble: Arc::clone(&self.index.trouble),
            is_shipped: true,
            bit: 0,
            by_situation: Memory::default(),
            shared: Mutex::default(),
        })
    }

    /// A procedure that nothing plays is most often a slip for one of the rule set's.
    pub fn finish(self) -> Parsed<(Tags, ScriptIndex)> {
        let names: Vec<&str> = self.index.names().collect();
        let used: Vec<_> =
            names.iter().flat_map(|name| self.book.procedures.used_by(name)).collect();
        let is_used = |name: &str| used.iter().any(|own| own.name.text == name);
        if let Some(idle) = self.own.iter().find(|own| !is_used(&own.name.text)) {
            let fault = unknown("procedure", &idle.name.text, &names).at(&idle.name.place);
            return Err(fault.also(format!(
                "the rule set plays {}; any other must be called by one of those",
                names.join(", ")
            )));
        }
        Ok((self.tags, self.index))
    }
}
