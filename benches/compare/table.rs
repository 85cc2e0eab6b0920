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
    /// The same for the mean, which gets a line of its own. It shows rare stalls.
    pub mean_goal: Option<f64>,
}

impl Row {
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), repeats: 1, bytes: 0, goals: [0.9, 0.0], mean_goal: None }
    }
}

/// What one call took: in all, and of this process's CPU time.
#[derive(Clone, Copy)]
pub struct Sample {
    pub wall: Duration,
    pub cpu: Option<Duration>,
}

impl Sample {
    /// Asking for the CPU time would disturb a short call.
    pub fn of(way: Way<'_>, with_cpu: bool) -> Outcome<Self> {
        let (cpu_start, start) = (with_cpu.then(cpu_time), Instant::now());
        way()?;
        Ok(Self { wall: start.elapsed(), cpu: cpu_start.map(|start| cpu_time() - start) })
    }
}

fn cpu_time() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: it writes one local.
    unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

fn median(times: impl Iterator<Item = Duration>) -> Option<Duration> {
    let mut times = Vec::from_iter(times);
    times.sort();
    times.get(times.len() / 2).copied()
}

fn show(value: Option<f64>) -> String {
    value.map_or_else(String::new, |value| {
        format!("{value:.*}", if value < 10.0 { 2 } else { usize::from(value < 100.0) })
    })
}

pub struct Table {
    words: Vec<String>,
    short: RefCell<Vec<String>>,
}

impl Table {
    pub fn new(words: Vec<String>) -> Self {
        println!(
            "| Work | cuda-tex, µs | GB/s | Driver, µs | cudarc, µs | x driver | x cudarc | CPU, µs | Driver's CPU, µs |"
        );
        println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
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
        let mut ways: Vec<(Way<'_>, Vec<Sample>)> = vec![(ours, vec![]), (driver, vec![])];
        ways.extend(cudarc.map(|way| (way as Way<'_>, vec![])));
        ways.iter_mut().try_for_each(|(way, _)| way())?;
        // Each way runs slower after some than after others, so the order is shuffled.
        let (begun, mut rng) = (Instant::now(), fastrand::Rng::with_seed(1));
        let mut order = Vec::from_iter(0..ways.len());
        // A goal within a few percent of the driver needs more rounds to resolve.
        let is_fine = row.goals[0] > 0.9 && row.goals[0] < 1.0;
        let millis = if row.mean_goal.is_some() {
            500
        } else if is_fine {
            1000
        } else {
            120
        };
        let rounds = if row.mean_goal.is_some() { usize::MAX } else { 1001 };
        for _ in (0..rounds).take_while(|&round| round < 5 || begun.elapsed().as_millis() < millis)
        {
            rng.shuffle(&mut order);
            for &index in &order {
                let (way, samples) = &mut ways[index];
                samples.push(Sample::of(way, row.bytes >= 8 << 20 && row.mean_goal.is_none())?);
            }
        }
        self.report(&row, [0, 1, 2].map(|at| ways.get(at).map_or(&[][..], |way| &way.1)));
        Ok(())
    }

    /// Prints the samples of ours, the driver's and cudarc's way. The last two may have none.
    pub fn report(&self, row: &Row, samples: [&[Sample]; 3]) {
        let cpu = [0, 1].map(|way| median(samples[way].iter().filter_map(|it| it.cpu)));
        let medians = samples.map(|all| median(all.iter().map(|it| it.wall)));
        self.line(row, &row.name, medians, cpu, row.goals);
        if let Some(goal) = row.mean_goal {
            let mean = |all: &[Sample]| {
                all.iter().map(|it| it.wall).sum::<Duration>().checked_div(all.len() as u32)
            };
            self.line(
                row,
                &format!("{}: mean", row.name),
                samples.map(mean),
                [None; 2],
                [goal, 0.0],
            );
        }
    }

    fn line(
        &self,
        row: &Row,
        name: &str,
        times: [Option<Duration>; 3],
        cpu: [Option<Duration>; 2],
        goals: [f64; 2],
    ) {
        let micros = |time: Option<Duration>| Some(time?.as_secs_f64() * 1e6 / row.repeats as f64);
        let ([ours, driver, cudarc], [our_cpu, driver_cpu]) = (times.map(micros), cpu.map(micros));
        let ratios = [driver, cudarc].map(|other| Some(other? / ours?));
        let rate = ours.filter(|_| row.bytes > 0).map(|time| row.bytes as f64 / time / 1e3);
        let cells = [ours, rate, driver, cudarc, ratios[0], ratios[1], our_cpu, driver_cpu];
        println!("| {name} | {} |", cells.map(show).join(" | "));
        for (ratio, goal) in ratios.into_iter().zip(goals) {
            if ratio.is_some_and(|ratio| ratio < goal) {
                self.short.borrow_mut().push(format!("{name}: {} against {goal}", show(ratio)));
            }
        }
    }

    pub fn finish(self) {
        let short = self.short.into_inner();
        println!("\n{} short of their goals", short.len());
        short.iter().for_each(|row| println!("- {row}"));
    }
}
