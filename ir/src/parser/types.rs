//! Types. A typed pointer is read as `ptr`, and a named type is resolved at its first use.

use super::{Parser, Result};
use crate::lexer::{Kind, Token, is_number};
use crate::printer::{Symbol, separated};
use crate::{AddrSpace, FloatKind, Name, StructType, Type, limits};
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct NamedTypes {
    /// Inside a definition, a name is left as [`Type::Opaque`] until it is known not to be behind a pointer.
    deferring: bool,
    /// `None` while the definition is being resolved.
    resolved: FxHashMap<Name, Option<(Type, Extent)>>,
}

/// How large a type is when written out.
#[derive(Clone, Copy)]
struct Extent {
    depth: u32,
    members: u64,
}

/// The parameters of a function type.
pub(super) struct Parameters {
    pub types: Vec<Type>,
    pub variadic: bool,
}

const LAYOUTLESS: &[&str] = &["label", "token", "metadata", "x86_amx", "x86_mmx"];

pub(super) fn opaque(text: impl Into<Name>) -> Type {
    Type::Opaque(Arc::new(text.into()))
}

pub(super) fn is_type_word(word: &str) -> bool {
    word.strip_prefix('i').is_some_and(is_number)
        || matches!(word, "ptr" | "void" | "target")
        || word.parse::<FloatKind>().is_ok()
        || LAYOUTLESS.contains(&word)
}

impl Parser<'_> {
    #[inline]
    pub(super) fn ty(&mut self) -> Result<Type> {
        let first = self.token;
        match self.type_or_signature()? {
            (ty, None) => Ok(ty),
            (_, Some(_)) => Err(self.error(self.span_from(first), "a function type is not allowed here")),
        }
    }

    /// Any type. A function type is kept as text.
    pub(super) fn any_type(&mut self) -> Result<Type> {
        let (result, parameters) = self.type_or_signature()?;
        let Some(parameters) = parameters else { return Ok(result) };
        let types = parameters.types.iter().map(Type::to_string);
        Ok(opaque(format!("{result} ({})", separated(types.chain(parameters.variadic.then(|| "...".into()))))))
    }

    /// A type or, for a function type, its result and its parameters.
    pub(super) fn type_or_signature(&mut self) -> Result<(Type, Option<Parameters>)> {
        let (mut ty, mut parameters) = (self.base_type()?, None);
        loop {
            match self.token.kind {
                Kind::Punct(b'(') if parameters.is_none() => parameters = Some(self.nested(Self::parameter_types)?),
                Kind::Punct(b'*') | Kind::Word if self.at(b'*') || self.token.text == "addrspace" => {
                    (ty, parameters) = (Type::Ptr(self.address_space()?.unwrap_or(0)), None);
                    self.expect(b'*')?;
                }
                _ => return Ok((ty, parameters)),
            }
        }
    }

    fn parameter_types(&mut self) -> Result<Parameters> {
        let mut variadic = false;
        let types = self.list(b"()", |this| {
            variadic = this.eat_if(this.token.kind == Kind::Ellipsis);
            if variadic { Ok(None) } else { this.ty().map(Some) }
        })?;
        Ok(Parameters { types: types.into_iter().flatten().collect(), variadic })
    }

    pub(super) fn address_space(&mut self) -> Result<Option<AddrSpace>> {
        if !self.eat_word("addrspace") {
            return Ok(None);
        }
        self.parenthesized(|this| {
            let layout = &this.module.layout;
            let space = match this.token.text {
                "\"A\"" => layout.alloca_space(),
                "\"G\"" => layout.global_space(),
                "\"P\"" => layout.program_space(),
                _ => return this.number().map(Some),
            };
            this.advance();
            Ok(Some(space))
        })
    }

    #[inline]
    fn base_type(&mut self) -> Result<Type> {
        match self.token.kind {
            Kind::Word => self.word_type(),
            Kind::Local if self.types.deferring => Ok(opaque(format!("%{}", self.advance().name()))),
            Kind::Local => {
                let token = self.advance();
                Ok(self.named_type(&token.name(), token)?.0)
            }
            Kind::Punct(b'[') => self.nested(Self::array_type),
            Kind::Punct(b'<') if self.peek().kind != Kind::Punct(b'{') => self.nested(Self::vector_type),
            Kind::Punct(b'{' | b'<') => {
                let (fields, packed) = self.nested(|this| this.struct_members(Self::member_type))?;
                Ok(Type::Struct(Arc::new(StructType { name: None, fields, packed })))
            }
            _ => Err(self.expected("a type")),
        }
    }

    fn word_type(&mut self) -> Result<Type> {
        let word = self.token.text;
        let ty = match word {
            "ptr" => {
                self.advance();
                return Ok(Type::Ptr(self.address_space()?.unwrap_or(0)));
            }
            "void" => Type::Void,
            _ if word.strip_prefix('i').is_some_and(is_number) => match word[1..].parse() {
                Ok(bits @ 1..=limits::INTEGER_BITS) => Type::Int(bits),
                _ => return Err(self.complain(self.token, &format!("must have 1 to {} bits", limits::INTEGER_BITS))),
            },
            "target" => {
                self.advance();
                return Ok(opaque(format!("target({})", self.skip_parenthesized()?)));
            }
            _ if LAYOUTLESS.contains(&word) => opaque(word),
            _ => Type::Float(word.parse().map_err(|_| self.expected("a type"))?),
        };
        self.advance();
        Ok(ty)
    }

    fn member_type(&mut self) -> Result<Type> {
        let first = self.token;
        match self.ty()? {
            Type::Void => Err(self.complain(first, "cannot be a member of another type")),
            ty => Ok(ty),
        }
    }

    /// `{ ... }` or `<{ ... }>`: the members, and whether they are packed.
    pub(super) fn struct_members<T>(&mut self, member: impl FnMut(&mut Self) -> Result<T>) -> Result<(Vec<T>, bool)> {
        let packed = self.eat(b'<');
        let members = self.list(b"{}", member)?;
        if packed {
            self.expect(b'>')?;
        }
        Ok((members, packed))
    }

    fn array_type(&mut self) -> Result<Type> {
        self.expect(b'[')?;
        let count = self.number()?;
        self.expect_word("x")?;
        let element = self.member_type()?;
        self.expect(b']')?;
        Ok(Type::Array(count, Arc::new(element)))
    }

    fn vector_type(&mut self) -> Result<Type> {
        let first = self.advance();
        let scalable = self.eat_word("vscale");
        if scalable {
            self.expect_word("x")?;
        }
        let lanes = self.number()?;
        self.expect_word("x")?;
        let element = Arc::new(self.ty()?);
        self.expect(b'>')?;
        if !(1..=limits::VECTOR_LANES).contains(&lanes) {
            return Err(self.error(self.span_from(first), format!("a vector has 1 to {} lanes", limits::VECTOR_LANES)));
        }
        if !matches!(*element, Type::Int(_) | Type::Float(_) | Type::Ptr(_)) {
            return Err(self.error(self.span_from(first), "a vector holds integers, floats or pointers"));
        }
        Ok(if scalable { Type::ScalableVector(lanes, element) } else { Type::Vector(lanes, element) })
    }

    /// `%name = type ...`.
    pub(super) fn type_definition(&mut self) -> Result<()> {
        let token = self.advance();
        self.expect(b'=')?;
        self.type_body()?;
        let ty = self.named_type(&token.name(), token)?.0;
        match self.module.types.insert(token.name().into(), ty) {
            Some(_) => Err(self.complain(token, "is defined twice")),
            None => Ok(()),
        }
    }

    /// `type ...` with its names deferred, or `None` for `type opaque`.
    fn type_body(&mut self) -> Result<Option<Type>> {
        self.expect_word("type")?;
        if self.eat_word("opaque") {
            return Ok(None);
        }
        self.types.deferring = true;
        let body = self.member_type();
        self.types.deferring = false;
        body.map(Some)
    }

    /// Errors point at `user`, the token whose meaning was first asked for.
    fn named_type(&mut self, name: &str, user: Token) -> Result<(Type, Extent)> {
        let fault = |this: &Self, complaint: &str| this.error(user.span(), format!("the type `%{name}` {complaint}"));
        match self.types.resolved.get(name) {
            Some(Some(known)) => return Ok(known.clone()),
            Some(None) => return Err(fault(self, "contains itself")),
            None => {}
        }
        let &offset = self.index.types.get(name).ok_or_else(|| fault(self, "is not defined"))?;
        self.types.resolved.insert(name.into(), None);
        let (mut ty, extent) = match self.elsewhere(offset, Self::type_body)? {
            None => (opaque(Symbol('%', name).to_string()), Extent { depth: 0, members: 1 }),
            Some(body) => self.nested(|this| this.resolve(&body, user))?,
        };
        if extent.depth > limits::NESTING {
            return Err(self.too_deep(user.span()));
        }
        if extent.members > limits::TYPE_MEMBERS {
            return Err(fault(self, &format!("has more than the limit of {} members", limits::TYPE_MEMBERS)));
        }
        if let Type::Struct(body) = &mut ty
            && body.name.is_none()
        {
            Arc::make_mut(body).name = Some(name.into());
        }
        self.types.resolved.insert(name.into(), Some((ty.clone(), extent)));
        Ok((ty, extent))
    }

    /// Replaces deferred names by their definitions.
    fn resolve(&mut self, ty: &Type, user: Token) -> Result<(Type, Extent)> {
        let mut extent = Extent { depth: 0, members: 1 };
        let mut member = |this: &mut Self, member: &Type| {
            let (member, inner) = match member {
                Type::Array(..) | Type::Struct(_) => this.nested(|this| this.resolve(member, user))?,
                _ => this.resolve(member, user)?,
            };
            extent = Extent { depth: extent.depth.max(inner.depth + 1), members: extent.members + inner.members };
            Ok(member)
        };
        let resolved = match ty {
            Type::Opaque(text) if text.starts_with('%') => return self.named_type(&text[1..], user),
            Type::Array(count, element) => Type::Array(*count, Arc::new(member(self, element)?)),
            Type::Struct(body) => {
                let fields = body.fields.iter().map(|field| member(self, field)).collect::<Result<_>>()?;
                Type::Struct(Arc::new(StructType { name: None, fields, packed: body.packed }))
            }
            _ => ty.clone(),
        };
        Ok((resolved, extent))
    }
}
