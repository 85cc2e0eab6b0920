//! Downloads frames on a tokio runtime with one thread, which stays free for other tasks meanwhile.

mod common;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use common::Outcome;
use cuda_tex::{Buffer, Pinned, Result, Stream};

/// Only a copy to pinned memory returns before it has finished. One to a slice or a `Vec` would block.
pub async fn download(stream: &Stream, frame: &Buffer<u32>, host: &mut Pinned<u32>) -> Result<u32> {
    stream.copy(frame, host)?;
    stream.record()?.await?;
    let pixels = host.lock()?; // the copy has finished, so this does not wait
    Ok(pixels[pixels.len() - 1])
}

pub fn run(stream: &Stream) -> Outcome {
    let len = if common::is_fake(stream) { 64 * 64 } else { 8192 * 8192 };
    // Pinning takes milliseconds, so it is done before the runtime starts, or in `spawn_blocking`.
    let mut host = Pinned::zeroed(stream.context(), len)?;
    let mut frame = Buffer::zeroed(stream, len)?;

    tokio::runtime::Builder::new_current_thread().build()?.block_on(async {
        let turns = Arc::new(AtomicU64::new(0));
        tokio::spawn(count_turns(turns.clone()));
        for number in 1..=3 {
            frame.fill(stream, number)?;
            let last = download(stream, &frame, &mut host).await?;
            if last != number {
                return Err(format!("frame {number} ends with {last}").into());
            }
            println!("frame {number}: the other task had {} turns", turns.swap(0, Relaxed));
        }
        Ok(())
    })
}

/// Stands for the rest of a program. It runs only while no other task holds the thread.
async fn count_turns(turns: Arc<AtomicU64>) {
    loop {
        turns.fetch_add(1, Relaxed);
        tokio::task::yield_now().await;
    }
}

fn main() -> std::process::ExitCode {
    common::run(|| common::on_device(run))
}
