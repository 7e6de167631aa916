"""Files as people save them in, frames out."""
