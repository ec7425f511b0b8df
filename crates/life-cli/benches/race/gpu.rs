//! A graphics card, beside the dense engine and the card's own gate ceiling.

use std::time::Instant;

use anyhow::{Result, ensure};
use life_core::{Engine, Options, Simulation, Soup, Topology, Universe};

use crate::measure::{Track, print_header};

/// Gates of three inputs, on four independent words at a time. `seed` keeps the compiler from
/// working them out.
const CHURN: &str = "
    @group(0) @binding(0) var<storage, read_write> seed: array<vec4u, 6>;
    @compute @workgroup_size(64) fn churn(@builtin(global_invocation_id) id: vec3u) {
        var a = seed[0] + id.x; var b = seed[1] + id.x; var c = seed[2] + id.x; var d = seed[3] + id.x;
        for (var round = 0; round < 128; round++) { GATES }
        if all((a ^ b ^ c ^ d) == seed[4] + 12345u) { seed[5] = a; }
    }";
const GATES: &str = "a ^= b & c; b ^= c & d; c ^= d & a; d ^= a & b;";
const UNROLLED: usize = 32;

/// The rule, the letter of the grid, and its side.
const GRIDS: [(&str, char, u32); 7] = [
    ("B3/S23", 'T', 4096),
    ("B3/S23", 'T', 8192),
    ("B3/S23", 'T', 16384),
    ("B3/S23", 'T', 64000),
    ("B3/S23", 'P', 32000),
    ("B36/S23", 'T', 32000),
    ("B3/S2-i34q", 'T', 32000),
];
/// Software would take hours over a grid that suits a card.
const LARGEST_SIDE_FOR_SOFTWARE: u32 = 4096;
/// The engines' cells are compared after this, which is no whole number of passes.
const CHECKED_GENERATIONS: u128 = 101;
const LEAST_SECONDS: f64 = 0.25;

pub fn race(_: &Track) -> Result<()> {
    let (name, is_software, ceiling) = gate_ceiling()?;
    println!("{name}, whose ceiling is {:.1}×10^12.\n", ceiling / 1e12);
    print_header(&[
        "Rule and grid",
        "10^12 cells a second",
        "of the ceiling",
        "× dense",
        "Starting",
        "Reading back",
    ]);
    for (rule, letter, side) in GRIDS {
        if is_software && side > LARGEST_SIDE_FOR_SOFTWARE {
            continue;
        }
        let grid: Topology = format!("{letter}{side},{side}").parse()?;
        let corner = grid.extent().x();
        let soup = Soup::new(side, side)
            .pattern(u64::MAX)?
            .translated(corner, corner)?;
        let universe = Universe::new(soup, rule.parse()?, grid)?;
        let start_on = |engine| {
            let mut simulation =
                Simulation::new(universe.clone(), &Options::default().engine(engine))?;
            simulation.advance(CHECKED_GENERATIONS)?;
            anyhow::Ok(simulation)
        };
        let (mut card, starting) = timed(|| start_on(Engine::Gpu))?;
        let (cells, reading) = timed(|| Ok(card.universe()?))?;
        let mut dense = start_on(Engine::Dense)?;
        ensure!(
            cells == dense.universe()?,
            "the card and the dense engine disagree on {rule}:{grid}"
        );

        let ours = generations_a_second(&mut card)?;
        let gain = ours / generations_a_second(&mut dense)?;
        let rate = ours * f64::from(side).powi(2);
        println!(
            "| {rule}:{grid} | {:.1} | {:.0}% | {gain:.1} | {starting:.1} s | {reading:.1} s |",
            rate / 1e12,
            100.0 * rate / ceiling
        );
    }
    Ok(())
}

fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, f64)> {
    let start = Instant::now();
    Ok((work()?, start.elapsed().as_secs_f64()))
}

/// The quickest of three runs that are long enough to time.
fn generations_a_second(simulation: &mut Simulation) -> Result<f64> {
    let mut generations = 48;
    let mut rates = Vec::new();
    while rates.len() < 3 {
        let ((), seconds) = timed(|| Ok(simulation.advance(generations)?))?;
        if seconds < LEAST_SECONDS {
            generations *= 2;
        } else {
            rates.push(generations as f64 / seconds);
        }
    }
    Ok(rates.into_iter().fold(0.0, f64::max))
}

/// The card's name, whether it is software, and the cells a second that 8 gates a cell allow.
fn gate_ceiling() -> Result<(String, bool, f64)> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let wishes = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::HighPerformance,
        ..Default::default()
    };
    let adapter = pollster::block_on(instance.request_adapter(&wishes))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let source = wgpu::ShaderSource::Wgsl(CHURN.replace("GATES", &GATES.repeat(UNROLLED)).into());
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source,
        }),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let seed = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 96,
        usage: wgpu::BufferUsages::STORAGE,
        mapped_at_creation: false,
    });
    let entries = &[wgpu::BindGroupEntry {
        binding: 0,
        resource: seed.as_entire_binding(),
    }];
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries,
    });

    let is_software = adapter.get_info().device_type == wgpu::DeviceType::Cpu;
    let (groups, mut best) = (if is_software { 256 } else { 65_535 }, f64::MAX);
    for _ in 0..10 {
        let (start, mut encoder) = (
            Instant::now(),
            device.create_command_encoder(&Default::default()),
        );
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(groups, 1, 1);
        drop(pass);
        queue.submit([encoder.finish()]);
        device.poll(wgpu::PollType::wait_indefinitely())?;
        best = best.min(start.elapsed().as_secs_f64());
    }
    let gates = f64::from(groups) * 64.0 * 128.0 * UNROLLED as f64 * 16.0 * 32.0;
    Ok((adapter.get_info().name, is_software, gates / best / 8.0))
}
