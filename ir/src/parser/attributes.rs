//! Attributes, in the one form that [`Attribute`] has for each meaning.
//!
//! A word that is not known here is kept as [`Attribute::Other`], so that a newer LLVM's output can still be read.
//! Since the next statement also starts with a word, such a word must be on the line of the token before it.

use super::{Parser, Result, constants, instructions, types};
use crate::lexer::{Kind, is_number};
use crate::printer::OLD_MEMORY_SPELLINGS;
use crate::{Attribute, Attributes, CaptureParts, Captures, MemoryEffects, ModRef, Name, Type, limits};
use rustc_hash::FxHashMap;

/// The groups resolved so far, by the offset of their definition.
pub(super) type Groups = FxHashMap<usize, Attributes>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    /// A parameter, an argument or a result.
    Value,
    /// A function, a call or a global variable.
    Function,
    Group,
}

/// Words that may follow a list of attributes, besides types, constants and opcodes.
const FOLLOWERS: &str = "addrspace section partition comdat gc prefix prologue personality to define declare \
                         attributes module source_filename uselistorder uselistorder_bb";

fn ends_attributes(word: &str) -> bool {
    types::is_type_word(word)
        || constants::is_constant_word(word)
        || instructions::is_opcode(word)
        || FOLLOWERS.split(' ').any(|follower| follower == word)
}

/// Adds an attribute unless it is there already. Two statements about memory both hold.
fn add(attributes: &mut Attributes, attribute: Attribute) {
    if attributes.0.contains(&attribute) {
        return;
    }
    let stated = attributes.0.iter_mut().find(|stated| matches!(stated, Attribute::Memory(_)));
    match (stated, &attribute) {
        (Some(Attribute::Memory(stated)), Attribute::Memory(new)) => *stated = stated.intersect(*new),
        _ => attributes.0.push(attribute),
    }
}

impl Parser<'_> {
    pub(super) fn attributes(&mut self, place: Place) -> Result<Attributes> {
        let mut attributes = Attributes::default();
        loop {
            if place == Place::Function && self.token.kind == Kind::Hash && is_number(self.token.text) {
                let group = self.group()?;
                match attributes.0.is_empty() {
                    true => attributes = group,
                    false => group.0.into_iter().for_each(|attribute| add(&mut attributes, attribute)),
                }
            } else if let Some(attribute) = self.attribute(place)? {
                add(&mut attributes, attribute);
            } else {
                return Ok(attributes);
            }
            if attributes.0.len() > limits::ATTRIBUTES {
                let cause = format!("there are more than the limit of {} attributes here", limits::ATTRIBUTES);
                return Err(self.error(self.previous.span(), cause));
            }
        }
    }

    /// `#N`. As in LLVM, a group that is not defined is empty.
    fn group(&mut self) -> Result<Attributes> {
        let token = self.advance();
        let Some(&offset) = self.index.groups.get(token.text) else { return Ok(Attributes::default()) };
        if !self.groups.contains_key(&offset) {
            let group = self.elsewhere(offset, Self::group_body)?;
            self.groups.insert(offset, group);
        }
        Ok(self.groups[&offset].clone())
    }

    fn group_body(&mut self) -> Result<Attributes> {
        self.expect(b'{')?;
        let attributes = self.attributes(Place::Group)?;
        self.expect(b'}')?;
        Ok(attributes)
    }

    /// `attributes #N = { ... }`.
    pub(super) fn group_definition(&mut self) -> Result<()> {
        self.advance();
        let token = self.expect_kind(Kind::Hash, "the number of a group")?;
        self.expect(b'=')?;
        if self.index.groups.get(token.text) != Some(&(self.previous.end as usize)) && self.at(b'{') {
            return Err(self.complain(token, "is defined twice"));
        }
        self.group_body().map(drop)
    }

    #[inline]
    fn attribute(&mut self, place: Place) -> Result<Option<Attribute>> {
        match self.token.kind {
            Kind::Word => self.word_attribute(place),
            Kind::String => {
                let key = self.string()?;
                Ok(Some(Attribute::String(key, if self.eat(b'=') { Some(self.string()?) } else { None })))
            }
            _ => Ok(None),
        }
    }

    fn word_attribute(&mut self, place: Place) -> Result<Option<Attribute>> {
        let word = self.token.text;
        let old = OLD_MEMORY_SPELLINGS.iter().find(|(spelling, _)| place != Place::Value && *spelling == word);
        if let Some(simple) = old.map(|old| Attribute::Memory(old.1)).or(word.parse().ok().map(Attribute::Flag)) {
            self.advance();
            // A newer LLVM may give a flag an argument, as it has `dead_on_return`.
            if place == Place::Value && self.at(b'(') {
                return Ok(Some(Attribute::Other(word.into(), Some(self.skip_parenthesized()?.into()))));
            }
            return Ok(Some(simple));
        }
        let rule: fn(&mut Self) -> Result<Attribute> = match word {
            "align" => |this| this.attribute_number(Self::alignment).map(Attribute::Align),
            "alignstack" => |this| Ok(other("alignstack", this.attribute_number(Self::alignment)?)),
            "dereferenceable" => |this| this.parenthesized(Self::number).map(Attribute::Dereferenceable),
            "dereferenceable_or_null" => |this| this.parenthesized(Self::number).map(Attribute::DereferenceableOrNull),
            "nocapture" => |_| Ok(Attribute::Captures(Captures::NONE)),
            "captures" => Self::captures,
            "memory" => Self::memory_effects,
            "range" => |this| this.parenthesized(Self::range),
            "initializes" => |this| this.list(b"()", Self::offset_range).map(Attribute::Initializes),
            "byval" => |this| this.parenthesized(Self::ty).map(Attribute::ByVal),
            "sret" => |this| this.parenthesized(Self::ty).map(Attribute::StructRet),
            "byref" | "inalloca" | "preallocated" | "elementtype" => {
                |this| Ok(other(this.previous.text, this.parenthesized(Self::any_type)?))
            }
            _ if place == Place::Function && self.token.line != self.previous.line => return Ok(None),
            _ if ends_attributes(word) => return Ok(None),
            _ => |this| {
                let name = this.previous.text.into();
                Ok(Attribute::Other(name, if this.at(b'(') { Some(this.skip_parenthesized()?.into()) } else { None }))
            },
        };
        self.advance();
        rule(self).map(Some)
    }

    /// `N`, `(N)` or, in a group, `=N`.
    fn attribute_number(&mut self, number: fn(&mut Self) -> Result<u64>) -> Result<u64> {
        self.eat(b'=');
        if self.at(b'(') { self.parenthesized(number) } else { number(self) }
    }

    pub(super) fn alignment(&mut self) -> Result<u64> {
        match self.number::<u64>()? {
            bytes if bytes.is_power_of_two() && bytes <= limits::ALIGNMENT => Ok(bytes),
            _ => Err(self.error(self.previous.span(), "an alignment must be a power of two, at most 2^32")),
        }
    }

    /// `(FROM, TO)`.
    pub(super) fn offset_range(&mut self) -> Result<(i64, i64)> {
        self.parenthesized(|this| {
            let from = this.number()?;
            this.expect(b',')?;
            Ok((from, this.number()?))
        })
    }

    fn range(&mut self) -> Result<Attribute> {
        let Type::Int(width) = self.ty()? else { return Err(self.complain(self.previous, "is not an integer type")) };
        let low = self.integer(width)?;
        self.expect(b',')?;
        Ok(Attribute::Range(Box::new((low, self.integer(width)?))))
    }

    fn memory_effects(&mut self) -> Result<Attribute> {
        let mut effects = MemoryEffects::NONE;
        self.list(b"()", |this| {
            let location = this.eat_if(this.token.kind == Kind::Label).then_some(this.previous);
            let effect = match this.word() {
                "none" => ModRef::empty(),
                "read" => ModRef::READ,
                "write" => ModRef::WRITE,
                "readwrite" => ModRef::all(),
                _ => return Err(this.expected("`none`, `read`, `write` or `readwrite`")),
            };
            this.advance();
            match location.map(|location| (location.text, location)) {
                None => effects = MemoryEffects::uniform(effect),
                Some(("argmem", _)) => effects.argument = effect,
                Some(("inaccessiblemem", _)) => effects.inaccessible = effect,
                Some(("errnomem", _)) => effects.errno = effect,
                Some(("target_mem0", _)) => effects.target[0] = effect,
                Some(("target_mem1", _)) => effects.target[1] = effect,
                Some((_, location)) => return Err(this.complain(location, "is not a kind of memory")),
            }
            Ok(())
        })?;
        Ok(Attribute::Memory(effects))
    }

    fn captures(&mut self) -> Result<Attribute> {
        let (mut otherwise, mut by_return) = (CaptureParts::empty(), None);
        self.list(b"()", |this| {
            if this.eat_if(this.token.kind == Kind::Label && this.token.text == "ret") {
                by_return = Some(CaptureParts::empty());
            }
            let part = match this.word() {
                "none" => Some(CaptureParts::empty()),
                word => CaptureParts::from_name(&word.to_ascii_uppercase()),
            };
            *by_return.as_mut().unwrap_or(&mut otherwise) |=
                part.ok_or_else(|| this.expected("a part of a pointer"))?;
            this.advance();
            Ok(())
        })?;
        Ok(Attribute::Captures(Captures { by_return: by_return.unwrap_or(otherwise), otherwise }))
    }
}

fn other(name: &str, argument: impl ToString) -> Attribute {
    Attribute::Other(name.into(), Some(Name::new(argument.to_string())))
}
