//! Timing, and the table that it goes into.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use crate::Outcome;

/// One way to do a row's work. It returns when the work has finished on the GPU.
pub type Way<'a> = &'a mut dyn FnMut() -> Outcome;

/// What a row is called, and what it is held to.
pub struct Row {
    pub name: String,
    /// The operations in one call of a way.
    pub repeats: usize,
    /// The bytes that one operation moves.
    pub bytes: usize,
    /// The least speed, as a multiple of the driver's and of cudarc's.
    pub goals: [f64; 2],
}

impl Row {
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), repeats: 1, bytes: 0, goals: [0.9, 0.0] }
    }
}

pub struct Table {
    words: Vec<String>,
    short: RefCell<Vec<String>>,
}

impl Table {
    pub fn new(words: Vec<String>) -> Self {
        println!("| Work | cuda-tex, µs | GB/s | Driver, µs | cudarc, µs | x driver | x cudarc |");
        println!("|---|--:|--:|--:|--:|--:|--:|");
        Self { words, short: RefCell::default() }
    }

    pub fn wants(&self, name: &str) -> bool {
        self.words.is_empty() || self.words.iter().any(|word| name.contains(word))
    }

    /// Times ours, the driver's and cudarc's way in turn, and prints their medians.
    pub fn time(
        &self,
        row: Row,
        ours: Way<'_>,
        driver: Way<'_>,
        cudarc: Option<Way<'_>>,
    ) -> Outcome {
        if !self.wants(&row.name) {
            return Ok(());
        }
        let mut ways: Vec<(Way<'_>, Vec<Duration>)> = vec![(ours, vec![]), (driver, vec![])];
        ways.extend(cudarc.map(|way| (way as Way<'_>, vec![])));
        ways.iter_mut().try_for_each(|(way, _)| way())?;
        // Each way runs slower after some than after others, so the order is shuffled.
        let (begun, mut rng) = (Instant::now(), fastrand::Rng::with_seed(1));
        let mut order = Vec::from_iter(0..ways.len());
        // A goal within a few percent of the driver needs more rounds to resolve.
        let millis = if row.goals[0] > 0.9 && row.goals[0] < 1.0 { 1000 } else { 120 };
        for _ in (0..1001).take_while(|&round| round < 5 || begun.elapsed().as_millis() < millis) {
            rng.shuffle(&mut order);
            for &index in &order {
                let (way, times) = &mut ways[index];
                let start = Instant::now();
                way()?;
                times.push(start.elapsed());
            }
        }
        let medians = Vec::from_iter(ways.iter_mut().map(|(_, times)| {
            times.sort();
            times[times.len() / 2].as_secs_f64() * 1e6 / row.repeats as f64
        }));
        let show = |value: Option<f64>| match value {
            Some(value) => {
                format!("{value:.*}", if value < 10.0 { 2 } else { usize::from(value < 100.0) })
            }
            None => String::new(),
        };
        let ratios = [1, 2].map(|other| medians.get(other).map(|time| time / medians[0]));
        let rate = (row.bytes > 0).then(|| row.bytes as f64 / medians[0] / 1e3);
        let cells = [
            Some(medians[0]),
            rate,
            Some(medians[1]),
            medians.get(2).copied(),
            ratios[0],
            ratios[1],
        ];
        println!("| {} | {} |", row.name, cells.map(show).join(" | "));
        for (ratio, goal) in ratios
            .into_iter()
            .zip(row.goals)
            .filter(|&(ratio, goal)| ratio.is_some_and(|ratio| ratio < goal))
        {
            self.short.borrow_mut().push(format!("{}: {} against {goal}", row.name, show(ratio)));
        }
        Ok(())
    }

    pub fn finish(self) {
        let short = self.short.into_inner();
        println!("\n{} short of their goals", short.len());
        short.iter().for_each(|row| println!("- {row}"));
    }
}
