//! `sandtable schema`.

pub(super) fn schema() -> String {
    format!("{:#}", crate::experiment::schema())
}
