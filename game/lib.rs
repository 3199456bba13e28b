//! Hero of Bubble Falls.
