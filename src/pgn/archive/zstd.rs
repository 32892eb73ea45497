//! Every frame of a Zstandard stream. lichess's files have many, with skippable ones between.

use std::io::{self, BufRead, Read};

use ruzstd::decoding::{
    BlockDecodingStrategy, FrameDecoder,
    errors::{FrameDecoderError, ReadFrameHeaderError},
};

use super::{damaged, meter::check_growth};

/// The window of `zstd --long=31`, which is the largest that zstd writes.
const LONGEST_WINDOW: u64 = 1 << 31;
/// No level of zstd below `--ultra` has a larger window.
const USUAL_WINDOW: u64 = 8 << 20;
const LARGEST_BLOCK: u64 = 128 << 10;
/// The header of a last block without content, and four bytes in the place of a checksum.
const EMPTY_LAST_BLOCK: [u8; 7] = [1, 0, 0, 0, 0, 0, 0];

pub(in crate::pgn) struct Zstd<R> {
    stored: R,
    frame: FrameDecoder,
    is_in_frame: bool,
    has_long_window: bool,
    blocks_in_frame: u64,
    /// A bad block is reported only after the text before it has been read.
    is_broken: bool,
}

impl<R: BufRead> Zstd<R> {
    pub(in crate::pgn) fn new(stored: R) -> Self {
        Self {
            stored,
            frame: FrameDecoder::new(),
            is_in_frame: false,
            has_long_window: false,
            blocks_in_frame: 0,
            is_broken: false,
        }
    }

    fn begin_frame(&mut self) -> io::Result<()> {
        self.has_long_window = has_long_window(self.stored.fill_buf()?);
        if self.has_long_window {
            // A used decoder would reserve the whole window at once; a new one grows as it needs to.
            self.frame = FrameDecoder::new();
        }
        self.frame.set_max_window_size(LONGEST_WINDOW);
        self.blocks_in_frame = 0;
        match self.frame.reset(&mut self.stored) {
            Ok(()) => self.is_in_frame = true,
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length, ..
            })) => {
                io::copy(&mut self.stored.by_ref().take(length.into()), &mut io::sink())?;
            }
            Err(FrameDecoderError::WindowSizeTooBig { .. }) => {
                return Err(io::Error::other(
                    "the archive needs a window of more than 2 GiB: unpack it first",
                ));
            }
            Err(_) => return Err(damaged("a frame cannot be read")),
        }
        Ok(())
    }

    fn decode_block(&mut self) -> io::Result<()> {
        let one_block = || BlockDecodingStrategy::UptoBlocks(1);
        self.is_broken = self.frame.decode_blocks(&mut self.stored, one_block()).is_err();
        if self.is_broken {
            // The decoder holds a window of text back until its frame ends, so the frame is ended for it.
            self.frame.decode_blocks(&EMPTY_LAST_BLOCK[..], one_block()).map_err(damaged)?;
        }
        self.blocks_in_frame += 1;
        if self.has_long_window {
            // Gigabytes could be held back before the first byte comes out to be counted.
            check_growth(self.frame.bytes_read_from_source(), self.blocks_in_frame * LARGEST_BLOCK)?;
        }
        Ok(())
    }

    fn end_frame(&mut self) -> io::Result<()> {
        if self.is_broken {
            return Err(damaged("a block cannot be read"));
        }
        self.is_in_frame = false;
        let stored_sum = self.frame.get_checksum_from_data();
        if stored_sum.is_some() && stored_sum != self.frame.get_calculated_checksum() {
            return Err(damaged("wrong checksum"));
        }
        Ok(())
    }
}

fn has_long_window(frame_start: &[u8]) -> bool {
    let mut probe = FrameDecoder::new();
    probe.set_max_window_size(USUAL_WINDOW);
    matches!(probe.reset(frame_start), Err(FrameDecoderError::WindowSizeTooBig { .. }))
}

impl<R: BufRead> Read for Zstd<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if !self.is_in_frame {
                if self.stored.fill_buf()?.is_empty() {
                    return Ok(0);
                }
                self.begin_frame()?;
            } else if self.frame.can_collect() > 0 {
                return self.frame.read(buffer);
            } else if self.frame.is_finished() {
                self.end_frame()?;
            } else {
                self.decode_block()?;
            }
        }
    }
}
