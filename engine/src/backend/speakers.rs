//! The sound device.
