//! Data layouts.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DataLayout {}
