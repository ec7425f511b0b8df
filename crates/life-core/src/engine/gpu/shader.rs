//! The kernels, compiled for one grid and one rule.

use wgpu::{
    BindGroup, BindGroupLayout, BindingType, Buffer, BufferBindingType, ComputePass,
    ComputePipeline,
};

use super::card::Card;
use super::gates;
use super::layout::{COLUMNS, HALO};
use super::plan::{Plan, THREADS};
use crate::kernel::pair::Pair;

pub(super) struct Shader {
    /// All of the text that does not depend on the generations.
    text: String,
    parities: usize,
    bindings: BindGroupLayout,
}

impl Shader {
    /// `pairs` are the gates for even generations, and for odd ones if they differ.
    pub fn new(card: &Card, pairs: &[Pair], plan: &Plan) -> Self {
        let numbers = [
            ("WIDTH", plan.width()),
            ("HEIGHT", plan.height()),
            ("UNITS", plan.units()),
            ("COLUMNS", COLUMNS),
            ("HALO", HALO),
            ("STRIP", plan.strip_height()),
            ("THREADS", THREADS),
        ];
        let constants: String = numbers
            .map(|(name, value)| format!("const {name} = {value}i;\n"))
            .concat();
        let entry = |binding| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: BindingType::Buffer {
                ty: if binding == 0 {
                    BufferBindingType::Uniform
                } else {
                    BufferBindingType::Storage { read_only: false }
                },
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            count: None,
        };
        let descriptor = wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &[0, 1, 2, 3].map(entry),
        };
        let rule = pairs
            .iter()
            .zip(0..)
            .map(|(pair, parity)| gates::wgsl(pair, parity));
        let rule: String = rule.collect();
        let text = format!(
            "{constants}const WRAPS = {};\nconst IS_ONE_BAND = {};\n{rule}{}",
            plan.wraps,
            plan.is_one_band(),
            include_str!("kernels.wgsl")
        );
        Self {
            text,
            parities: pairs.len(),
            bindings: card.device.create_bind_group_layout(&descriptor),
        }
    }

    /// `buffers` are in the order of their bindings in the shader.
    pub fn bind(&self, card: &Card, buffers: [&Buffer; 4]) -> BindGroup {
        let entry = |binding: u32| wgpu::BindGroupEntry {
            binding,
            resource: buffers[binding as usize].as_entire_binding(),
        };
        card.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.bindings,
            entries: &[0, 1, 2, 3].map(entry),
        })
    }

    /// `advance` goes `generations` on from one whose number modulo 2 is `parity`. The other
    /// kernels ignore both.
    pub fn compile(
        &self,
        card: &Card,
        kernel: &str,
        generations: usize,
        parity: usize,
    ) -> ComputePipeline {
        // Spelled out, so that all that is carried from row to row stays in registers.
        let parity_of = |step: usize| (parity + step - 1) % self.parities;
        let past: String = (1..=generations)
            .map(|step| format!("stage{step}: Stage{}, ", parity_of(step)))
            .collect();
        let step = |step: usize| {
            format!(
                "(*past).stage{step} = pair_{}((*past).stage{step}, line_of(rows.upper), line_of(rows.lower));
                rows = fenced((*past).stage{step}.rows, row - {step}, columns);\n",
                parity_of(step)
            )
        };
        let source = format!(
            "const GENERATIONS = {generations}i;
            struct Past {{ {past} }}
            fn generations(past: ptr<function, Past>, loaded: Rows, row: i32, columns: vec4u) -> Rows {{
                var rows = loaded; {} return rows;
            }}\n{}",
            (1..=generations).map(step).collect::<String>(),
            self.text
        );
        let device = &card.device;
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        let layout = wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&self.bindings)],
            ..Default::default()
        };
        device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&device.create_pipeline_layout(&layout)),
            module: &module,
            entry_point: Some(kernel),
            compilation_options: Default::default(),
            cache: None,
        })
    }
}

/// Runs `kernel` on at least so many threads.
pub(super) fn dispatch(commands: &mut ComputePass, kernel: &ComputePipeline, threads: usize) {
    commands.set_pipeline(kernel);
    commands.dispatch_workgroups(threads.div_ceil(THREADS) as u32, 1, 1);
}
